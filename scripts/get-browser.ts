import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { systemBrowser } from './browser.ts';

const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
const run = (command: string, ...args: string[]) => spawnSync(command, args, { stdio: 'inherit', env }).status === 0;

function installFromSystem(): boolean {
  const isDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  // What Chromium recommends would upgrade systemd and add udev and a print service.
  const install = ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-liberation'];
  return isDebianRoot && run('apt-get', 'update', '-qq') && run('apt-get', ...install);
}

if (!systemBrowser() && !existsSync(chromium.executablePath())) {
  console.error('Installing Chromium for the browser tests…');
  if (!installFromSystem() && !run(process.execPath, 'node_modules/@playwright/test/cli.js', 'install', 'chromium')) {
    console.error('Could not install Chromium. Install it yourself, or set CHROMIUM_PATH.');
    process.exitCode = 1;
  }
}
