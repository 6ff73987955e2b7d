import { setTimeout } from 'node:timers/promises';
import { Program } from './program';

const MAX_UNREAD_LINES = 1 << 16;
/** A program that closes a stream as it exits has so long to do so, since its status says more. */
const EXIT_MS = 500;

/** A user's program that stays alive, as lines in and lines out. */
export class LineProcess extends Program {
  /** What it has printed and nobody has taken, blank lines aside. */
  readonly lines: string[] = [];
  /** Nothing more is wanted of it, so it may close its streams and take its time to end. */
  isDismissed = false;

  constructor(words: readonly string[], cwd: string, maxLineLength = 1 << 16) {
    super(words, cwd);
    const { stdin, stdout } = this.child;
    let rest = '';
    stdout.on('data', (text: string) => {
      // A progress bar ends its lines with a carriage return alone.
      const lines = text.split(/[\r\n]/);
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      for (const line of lines) if (line.trim() !== '') this.lines.push(line.trim());
      if (rest.length > maxLineLength) {
        rest = '';
        this.abort(`printed a line of over ${maxLineLength} characters`);
      }
      // One that prints without end is stopped by its pipe.
      if (this.lines.length > MAX_UNREAD_LINES) stdout.pause();
      this.onChange?.();
    });
    stdout.on('end', () => {
      if (rest.trim()) this.lines.push(rest.trim());
      this.onChange?.();
      this.abortUnlessItExits('closed its output');
    });
    // Only a write shows that the other end has been closed.
    const probe = setInterval(() => stdin.writable && stdin.write(''), EXIT_MS).unref();
    stdin.on('close', () => clearInterval(probe));
    stdin.on('error', () => this.abortUnlessItExits('closed its input'));
  }

  /** False once its input has been ended. */
  get isListening(): boolean {
    return !this.child.stdin.writableEnded;
  }

  send(text: string): void {
    this.child.stdin.write(text);
  }

  /** Whether it printed a line, or ended, within so many milliseconds. */
  waitForOutput(milliseconds: number, isEnough = () => this.lines.length > 0): Promise<boolean> {
    if (this.lines.length <= MAX_UNREAD_LINES) this.child.stdout.resume();
    return this.wait(milliseconds, isEnough);
  }

  private abortUnlessItExits(reason: string): void {
    void setTimeout(EXIT_MS, undefined, { ref: false }).then(() => {
      if (!this.isDismissed && this.child.exitCode === null && this.child.signalCode === null)
        this.abort(reason);
    });
  }
}
