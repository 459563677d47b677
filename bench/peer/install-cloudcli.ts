import { dirname, join } from 'node:path';
import { CACHE } from '../history/cached.ts';
import { installPackage } from './npm-package.ts';

export const CLOUDCLI_VERSION = '1.37.3';

const PACKAGE = '@cloudcli-ai/cloudcli';
/** Its native module is compiled for one Node. */
const FOLDER = join(CACHE, `cloudcli-${CLOUDCLI_VERSION}-abi${process.versions.modules}`);

export const CLOUDCLI_LAUNCHER = join(FOLDER, 'node_modules', '.bin', 'cloudcli');

/** This is the one step that needs the network. */
export function installCloudCli() {
  const nodeFolder = dirname(dirname(process.execPath));
  // Install scripts download from other hosts. Only SQLite has no binary in its package, and it is compiled here.
  installPackage(FOLDER, PACKAGE, CLOUDCLI_VERSION, (npm) =>
    npm(['rebuild', 'better-sqlite3'], { npm_config_build_from_source: 'true', npm_config_nodedir: nodeFolder }),
  );
}
