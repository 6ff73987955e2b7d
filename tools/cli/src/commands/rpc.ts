import type { Command } from 'commander';

/** What the Python package starts. The two are released together, so the protocol is no public interface. */
export function addRpcCommand(program: Command): void {
  program
    .command('rpc', { hidden: true })
    .action(async () => (await import('../rpc/serve')).serve());
}
