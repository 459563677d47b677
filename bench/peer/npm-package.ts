import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

type Npm = (args: string[], settings?: Record<string, string>) => unknown;

/** Of the user's npm settings, only those that say how to reach the registry. */
function registrySettings(): Record<string, string> {
  const settings = ['registry', 'cafile', 'https-proxy'].map((key) => [
    `npm_config_${key.replace('-', '_')}`,
    execFileSync('npm', ['config', 'get', key], { encoding: 'utf8' }).trim(),
  ]);
  return Object.fromEntries(settings.filter(([, value]) => value !== 'null' && value !== 'undefined'));
}

/** Installs a peer in `folder`, outside the checkout and without its install scripts, unless an earlier run has. */
export function installPackage(folder: string, name: string, version: string, finish?: (npm: Npm) => void): void {
  const [installed, home] = [join(folder, 'installed'), join(folder, 'home')];
  if (existsSync(installed)) return;
  console.error(`Installing ${name} ${version} in ${folder}. This may take some minutes…`);
  mkdirSync(home, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies: { [name]: version } }));

  const env = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    npm_config_update_notifier: 'false',
    // The other way to trust a company's registry.
    NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
    ...registrySettings(),
  };
  const npm: Npm = (args, settings) =>
    execFileSync('npm', args, { cwd: folder, env: { ...env, ...settings }, stdio: ['ignore', 2, 2] });
  npm(['install', '--ignore-scripts', '--no-audit', '--no-fund']);
  finish?.(npm);

  rmSync(home, { recursive: true });
  writeFileSync(installed, '');
}
