// Makes the cluster's registry agree with the chart's values. What was registered by hand stays.
import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';

/** @typedef {{ name: string, role: string, address: string }} Service */

const { SERVICES = '', ADDRESS_PATTERN = '' } = process.env;
/** @type {(Service & { tls: boolean, tokenVariable: string })[]} */
const wanted = JSON.parse(SERVICES);

/** Ends this process as the command ended, if that failed. @param {string[]} words */
function services(words, env = {}) {
  const { status } = spawnSync('isoline', ['services', ...words], {
    env: { ...process.env, ...env },
    stdio: 'inherit',
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** Waits for the gateway, which at an install waits for MongoDB. @returns {Promise<Service[]>} */
async function registered() {
  for (; ; await setTimeout(2000)) {
    const { status, stdout } = spawnSync('isoline', ['services', 'ls', '--json'], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    if (status === 0) return JSON.parse(stdout.toString());
  }
}

for (const { name, role, address } of await registered()) {
  const isOfChart = address === ADDRESS_PATTERN.replace('ROLE', role).replace('NAME', name);
  if (isOfChart && !wanted.some((service) => service.name === name)) services(['rm', name]);
}
for (const { name, role, address, tls, tokenVariable } of wanted)
  services(['add', name, address, '--role', role, ...(tls ? ['--tls'] : [])], {
    ISOLINE_SERVICE_TOKEN: process.env[tokenVariable],
  });
