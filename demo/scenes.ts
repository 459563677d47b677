import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assistantScene } from './assistant-scenes.ts';
import { RIGHT_TOTAL, WRONG_TOTAL } from './sample-projects.ts';
import { RUN_SCENES } from './sample-run.ts';
import { TASK_SCENE } from './sample-task.ts';
import { type Script, bash, dueStep, planSteps, use } from './script.ts';
import type { Heard, Step, Vendor } from './scripted-model.ts';
import { workflowScene } from './workflow-scenes.ts';

const HELP = `This is the **demo**: Claude Code and its tools are real, but the model only follows a script. Try one of these:

| Type | To see |
|---|---|
| \`fix the test\` | a command, and an edit to approve |
| \`explain the cart\` | thinking and Markdown |
| \`review\` | a subagent |
| \`plan gift cards\` | a plan to approve, and a to-do list |
| \`ask me\` | a question |`;

const EXPLANATION = `A cart is a list of \`{ tea, count }\`, and three functions price it in cents.

| Function | Gives |
|---|---|
| \`subtotal\` | the list price of everything |
| \`shipping\` | 490, or nothing from 5,000 on |
| \`total\` | the discounted subtotal, plus shipping |

\`\`\`js
total([{ tea: 'barley', count: 1 }]); // 899 + 490 = 1389
\`\`\``;

const PLAN = `## Gift cards

1. Keep balances by code in \`src/gift-cards.js\`.
2. Take the balance off **after** shipping, since it is a payment and not a discount.
3. Test a card that covers part of an order, and one that covers more.`;

const QUESTION = {
  question: 'Which tea should the shop feature this month?',
  header: 'Feature',
  multiSelect: false,
  options: [
    { label: 'Citron', description: 'Sweet, and good in winter' },
    { label: 'Sejak green', description: 'From the early spring harvest' },
  ],
};

const COMMENTS_SCENE: [RegExp, Script] = [
  /\n> .*\n./,
  [{ text: 'Your comments arrived as one prompt. A real model would now act on them.' }],
];

const lastResult = (heard: Heard[]) => heard.findLast((item) => 'result' in item)?.result ?? '';

/** What the demo's model does, by the first pattern that a prompt matches. */
function scenes({ shop, notes }: { shop: string; notes: string }): [RegExp, Script][] {
  const cart = join(shop, 'src/cart.js');
  const read = (path: string) => use('Read', { file_path: path });
  const isFixed = () => readFileSync(cart, 'utf8').includes(RIGHT_TOTAL);
  const fix: Script = [
    { think: 'The test expects shipping on a discounted order, so the order of the two matters.', ...read(cart) },
    () =>
      isFixed()
        ? { text: 'This is already fixed.' }
        : {
            text: '`total` decides on free shipping **before** the discount, and can return a fraction of a cent. One change fixes both.',
            ...use('Edit', { file_path: cart, old_string: WRONG_TOTAL, new_string: RIGHT_TOTAL }),
          },
    () => (isFixed() ? bash('node --test', 'Run the tests') : { text: 'I have left the file as it was.' }),
    (heard) => ({
      text: /pass 2/.test(lastResult(heard))
        ? 'Both tests pass now.'
        : 'The edit is in, but I have not seen the tests pass.',
    }),
  ];
  return [
    [
      /^Recent subjects:/,
      [{ text: 'Update the sample project\n\nThe scripted model drafts this message for any change.' }],
    ],
    [
      /^Find what could go wrong/,
      [read(cart), { text: 'An unknown tea throws a `TypeError`, and a negative `count` lowers the total.' }],
    ],
    [/\b(fix|test|bug)/i, fix],
    [
      /\b(explain|how)\b/i,
      [{ think: 'The whole cart is in one file. I will read it first.', ...read(cart) }, { text: EXPLANATION }],
    ],
    [
      /\breview/i,
      [
        use('Agent', {
          description: 'Look for risks in the cart',
          prompt: 'Find what could go wrong in src/cart.js.',
          subagent_type: 'general-purpose',
          run_in_background: false,
        }),
        { text: 'The subagent found two risks: an unknown tea, and a negative count. Its steps are in its card.' },
      ],
    ],
    [
      /\bplan/i,
      [
        use('EnterPlanMode', {}),
        ...planSteps(PLAN),
        {
          tools: ['Store balances', 'Apply a card at checkout'].map((subject) => ({
            name: 'TaskCreate',
            input: { subject, description: subject },
          })),
        },
        { text: 'The steps are on the to-do list. The script ends here.' },
      ],
    ],
    [/\b(ask|question)/i, [use('AskUserQuestion', { questions: [QUESTION] }), { text: 'Noted, thank you.' }]],
    [
      /[가-힣]/,
      [
        read(join(notes, 'brewing.md')),
        {
          text: '| 차 | 물 온도 | 시간 |\n|---|---|---|\n| 세작 | 70°C | 2분 |\n| 보리차 | 100°C | 10분 |\n| 유자차 | 85°C | 바로 |\n\n**세작**은 물이 뜨거우면 떫어지니 한 김 식혀서 우리세요.',
        },
      ],
    ],
  ];
}

/** Codex and Gemini have other tools, and one scene for any prompt. */
function otherAgentScene(vendor: Vendor): Script {
  const command = 'git log --oneline';
  return [
    {
      text: 'I will look at the history first.',
      ...(vendor === 'codex' ? use('exec_command', { cmd: command }) : use('run_shell_command', { command })),
    },
    {
      text: 'That is the history so far. This is the **demo**: the agent and its tools are real, but its model plays this one scene for any prompt.',
    },
  ];
}

export function demoReply(projects: { shop: string; notes: string }, heard: Heard[], vendor: Vendor): Step {
  // Claude Code adds notes of its own in tags.
  const start = heard.findLastIndex((item) => 'text' in item && /^[^<]/.test(item.text) && !item.isSystem);
  const prompt = heard[start];
  const text = prompt && 'text' in prompt ? prompt.text : '';

  const ofRun =
    [...RUN_SCENES, TASK_SCENE, COMMENTS_SCENE].find(([pattern]) => vendor === 'claude' && pattern.test(text))?.[1] ??
    workflowScene(heard, vendor, text);
  if (ofRun) return dueStep(ofRun, heard, start);
  if (vendor === 'builtin') return dueStep(assistantScene(heard, text), heard, start);
  if (vendor !== 'claude' && !text.startsWith('Recent subjects:'))
    return dueStep(otherAgentScene(vendor), heard, start);
  const [, script = [{ text: HELP }]] = scenes(projects).find(([pattern]) => pattern.test(text)) ?? [];
  return dueStep(script, heard, start);
}
