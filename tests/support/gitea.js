import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { userInfo } from 'node:os';
import { expect } from 'vitest';
import { pathOf } from '../../scripts/conda.ts';
import { freePort } from './nginx.js';

/** A real Gitea with one user, who has the private repository acme/shop. */
export async function startGitea(world) {
  const [port, folder] = [await freePort(), world.folder('gitea')];
  const url = `http://127.0.0.1:${port}`;
  const config = world.write(
    'gitea/app.ini',
    `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
RUN_USER = ${userInfo().username}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
LFS_START_SERVER = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[oauth2]
ENABLED = false
`,
  );
  const options = { env: { PATH: process.env.PATH, HOME: folder, GITEA_WORK_DIR: folder }, encoding: 'utf8' };
  const gitea = (line) => execFileSync(pathOf('gitea'), ['--config', config, ...line.split(' ')], options);
  gitea('migrate');
  gitea('admin user create --username acme --random-password --email acme@example.com --must-change-password=false');
  const [token] = /\b[\da-f]{40}\b/.exec(gitea('admin user generate-access-token --username acme --scopes all --raw'));

  const child = spawn(pathOf('gitea'), ['--config', config, 'web'], { ...options, stdio: 'ignore' });
  const exited = once(child, 'exit');
  world.onClose(() => (child.kill('SIGKILL'), exited));
  async function api(path, body) {
    const headers = { authorization: `token ${token}`, 'content-type': 'application/json' };
    return (
      await fetch(`${url}/api/v1${path}`, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) })
    ).json();
  }
  await expect.poll(() => api('/version')).toHaveProperty('version');
  await api('/user/repos', { name: 'shop', private: true, default_branch: 'main' });
  return { url, token, api: (path, body) => api(`/repos/acme/shop${path}`, body) };
}
