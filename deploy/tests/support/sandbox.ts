import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pathOf } from '@isoline/testing';
import { Program } from './programs';

export interface Confinement {
  readonly user: number;
  readonly group: number;
  readonly isRootReadOnly: boolean;
  readonly mounts: readonly { from: string; to: string; isReadOnly: boolean }[];
}

/** What a base image and the runtime would give. */
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib64',
  '/sys',
  '/etc/ld.so.cache',
  '/etc/hosts',
];
/** What deploy/Dockerfile installs. */
const PACKAGE = ['package.json', 'spec.schema.json', 'dist', 'examples', 'node_modules', 'proto'];
const PROGRAMS = ['node', 'nats-server', 'mongod', 'mongodump', 'mongorestore'];

/** One file system stands for all the images. Each program comes with the prefix that holds its libraries. */
const imageOptions = (): string[] => [
  ...SYSTEM.flatMap((path) => ['--ro-bind-try', path, path]),
  ...PACKAGE.flatMap((name) => ['--ro-bind', resolve(name), `/opt/isoline/${name}`]),
  ...['--symlink', '/opt/isoline/dist/isoline.js', '/opt/bin/isoline'],
  ...PROGRAMS.filter(pathOf).flatMap((name) => {
    const path = realpathSync(pathOf(name)!);
    const prefix = dirname(dirname(path));
    return ['--ro-bind', prefix, prefix, '--symlink', path, `/opt/bin/${name}`];
  }),
  ...['--setenv', 'PATH', '/opt/bin:/usr/bin:/bin', '--dir', '/data', '--chdir', '/data'],
];

/** A container's process, under bubblewrap: it is process 1, has no capabilities, and shares only the network. */
export class Sandboxed extends Program {
  /** As it is known outside. bubblewrap passes on no signal. */
  private pid: number | undefined;

  constructor(
    words: readonly string[],
    env: NodeJS.ProcessEnv,
    { user, group, isRootReadOnly, mounts }: Confinement,
  ) {
    super(
      [
        ...['bwrap', '--unshare-all', '--share-net', '--as-pid-1', '--die-with-parent'],
        ...['--unshare-user', '--uid', String(user), '--gid', String(group), '--cap-drop', 'ALL'],
        ...['--proc', '/proc', '--dev', '/dev', '--info-fd', '3'],
        // Before the image, since a program's prefix may lie in /tmp.
        ...mounts.flatMap(({ from, to, isReadOnly }) => [
          isReadOnly ? '--ro-bind' : '--bind',
          from,
          to,
        ]),
        ...imageOptions(),
        ...(isRootReadOnly ? ['--remount-ro', '/'] : []),
        ...['--', ...words],
      ],
      env,
    );
    json(this.child.stdio[3] as Readable).then(
      (info) => (this.pid = (info as { 'child-pid': number })['child-pid']),
      () => undefined,
    );
    this.child.on('exit', () => (this.pid = undefined));
  }

  override signal(name: NodeJS.Signals): void {
    if (this.pid) process.kill(this.pid, name);
    else super.signal(name);
  }
}
