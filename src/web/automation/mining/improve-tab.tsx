import { Loaded } from '../../ui/states.tsx';
import { Loads } from './loads.tsx';
import { PathChart } from './path-chart.tsx';
import { type TabProps, useAnswer } from './use-analysis.ts';

export function ImproveTab({ scope, mined }: TabProps) {
  const paths = useAnswer('GET /api/mining/paths', scope);
  return (
    <>
      <Loads scope={scope} hasWorkTimes={mined.timing === 'both'} />
      <Loaded query={paths}>
        {(found) => <PathChart source={scope.source} {...found} canApply={mined.canApply} />}
      </Loaded>
    </>
  );
}
