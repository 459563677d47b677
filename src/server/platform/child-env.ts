import { delimiter } from 'node:path';
import type { Environment } from './config.ts';

/** What `npm start` adds to the environment. It would mislead npm in the user's own project. */
const FROM_NPM_RUN =
  /^(npm_(lifecycle|package)_.*|npm_(command|execpath|node_execpath)|npm_config_(local_prefix|prefix|global_prefix|globalconfig|userconfig|user_agent|node_gyp|init_module|npm_version)|INIT_CWD|NODE|COLOR)$/;
const NPM_RUN_PATH = /node_modules[/\\]\.bin$|node-gyp-bin$/;
const OUR_SECRETS = /^(MADANG|PRO_LLM)_.*(TOKEN|KEY|SECRET|PASSWORD)/;

/** The server's environment, less Madang's secrets and the traces of how it was started. */
export function childEnvironment(env: Environment): Environment {
  const underNpm = env.npm_lifecycle_event !== undefined;
  const kept = Object.fromEntries(
    Object.entries(env).filter(([name]) => !OUR_SECRETS.test(name) && !(underNpm && FROM_NPM_RUN.test(name))),
  );
  if (underNpm && env.PATH) {
    const folders = env.PATH.split(delimiter);
    // npm puts its folders in front of the user's own, and node-gyp-bin is the last of them.
    const own = folders.slice(folders.findIndex((folder) => !NPM_RUN_PATH.test(folder)));
    kept.PATH = own.join(delimiter);
  }
  return kept;
}

const PASSED_ON =
  /^(PATH|HOME|USER|SHELL|LANG|TZ|TMPDIR|TEMP|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|(https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;

/** For a program that is no agent: what it needs to run, and nobody's keys. */
export function bareEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(childEnvironment(env)).filter(([name]) => PASSED_ON.test(name)));
}
