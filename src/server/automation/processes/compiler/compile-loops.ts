import type { Loop, Rule } from '../../../../contract/automation/flow.ts';
import { comparable } from '../../../../contract/platform/search-text.ts';
import { unwrapped } from '../conditions/condition-words.ts';
import { type Node, bodyOf, is, nameOf, vendorSetting } from '../diagram/bpmn.ts';
import { findings } from './findings.ts';
import type { Reading } from './reading.ts';

function countOf(reading: Reading, node: Node, loop: Node): Rule {
  const text =
    bodyOf(loop.loopCardinality) ??
    vendorSetting(loop, 'collection') ??
    vendorSetting(loop, 'inputCollection') ??
    (loop.loopDataInputRef && nameOf(loop.loopDataInputRef));
  const word = unwrapped(text ?? '').normalize('NFKC');
  if (/^\d+$/.test(word)) return { text, computed: word };
  const fields = reading.fields.filter(
    ({ name, type }) => /number|text/.test(type) && comparable(name) === comparable(word),
  );
  const field = fields.find(({ name }) => name === word) ?? fields[0];
  if (field) reading.use(node, [field]);
  else reading.note(node, findings.countAsked());
  return { text, computed: field?.name };
}

export function loopOf(reading: Reading, node: Node): Loop | undefined {
  const loop = node.loopCharacteristics;
  if (!loop) return undefined;
  const ruleOf = (text: string | undefined) =>
    text ? { text, computed: reading.computed(node, text, { isOfLoop: true }) } : undefined;
  if (is(loop, 'MultiInstanceLoopCharacteristics')) {
    const [count, until] = [countOf(reading, node, loop), ruleOf(bodyOf(loop.completionCondition))];
    return { kind: 'each', isSequential: loop.isSequential, count, until };
  }
  const condition = ruleOf(bodyOf(loop.loopCondition));
  if (!condition) reading.note(node, findings.repeatAsked());
  // Some programs write 0 where no maximum is set.
  const most = (loop.loopMaximum ?? 0) > 0 ? loop.loopMaximum : undefined;
  return { kind: 'while', condition: condition ?? {}, isTestedFirst: loop.testBefore, most };
}
