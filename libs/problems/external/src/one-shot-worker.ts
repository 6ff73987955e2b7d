import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { answerIn } from './lines';
import { Program } from './program';
import { excerptOf } from './replies';
import { type EvaluationResult, failure, resultOf, timedOut, withLog } from './results';
import type { Candidate, Worker } from './worker';

/** The answer is looked for in so many characters, from the end of the output. */
const MAX_OUTPUT_LENGTH = 1 << 24;

export interface OneShotCommand {
  /** @param dir An empty folder that is this point's alone. */
  wordsFor(candidate: Candidate, dir: string): readonly string[];
  readonly folder: string;
  /** The first group of its last match is the answer. Without it, the last line is. */
  readonly result?: string;
}

/** A program that is run once for each point. */
export class OneShotWorker implements Worker {
  private program: OneShotProgram | undefined;
  private isClosed = false;

  constructor(private readonly command: OneShotCommand) {}

  async ask(
    [candidate]: readonly Candidate[],
    timeoutSeconds = Infinity,
  ): Promise<EvaluationResult[]> {
    const { command } = this;
    const dir = await mkdtemp(join(tmpdir(), 'isoline-point-'));
    try {
      if (this.isClosed) return [failure('it was stopped')];
      const program = new OneShotProgram(command.wordsFor(candidate, dir), command.folder);
      this.program = program;
      const hasEnded = await program.wait(1000 * timeoutSeconds);
      await program.kill();
      const [stdout, stderr] = [program.output, await program.takeStderr()];
      let result: EvaluationResult;
      if (!hasEnded) result = failure(timedOut(timeoutSeconds));
      else if (!program.hasSucceeded) result = failure(`it ${program.ending}`);
      else result = command.result ? matchIn([stdout, stderr], command.result) : lastLineOf(stdout);
      return [withLog(result, stdout + stderr)];
    } finally {
      await rm(dir, { recursive: true, force: true, maxRetries: 2 });
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.program?.kill();
  }
}

class OneShotProgram extends Program {
  output = '';

  constructor(words: readonly string[], cwd: string) {
    super(words, cwd);
    this.endInput();
    this.child.stdout.on('data', (text: string) => {
      this.output += text;
      if (this.output.length > 2 * MAX_OUTPUT_LENGTH)
        this.output = this.output.slice(-MAX_OUTPUT_LENGTH);
    });
  }

  get hasSucceeded(): boolean {
    return this.child.exitCode === 0;
  }
}

function lastLineOf(output: string): EvaluationResult {
  const text = output.trimEnd();
  const line = text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1).trim();
  const answer = answerIn(line);
  if (answer !== undefined) return resultOf(answer);
  return failure(
    line === ''
      ? 'it printed nothing to standard output'
      : `its last line, ${excerptOf(line)}, is not a number. Give --result (problem.result) a pattern that finds the answer`,
  );
}

/** In the first of the outputs that has one. */
function matchIn(outputs: readonly string[], pattern: string): EvaluationResult {
  for (const output of outputs) {
    let found: string | undefined;
    for (const [, group] of output.matchAll(new RegExp(pattern, 'gm'))) found = group ?? found;
    if (found === undefined) continue;
    const answer = answerIn(found.trim());
    return answer === undefined
      ? failure(`--result (problem.result) found ${excerptOf(found)}, which is not a number`)
      : resultOf(answer);
  }
  return failure(`nothing in its output matches --result (problem.result), ${pattern}`);
}
