import { type BitGenomes, countOnes, Rows } from '@isoline/encodings';
import { AdditiveLandscape, type Tally } from '../additive';
import type { Cases } from '../cases';
import { FIELD_EFFORT } from '../effort';
import { fieldAt, lowBits, setField } from '../stretches';
import { CircuitLayout, TABLE_BITS } from './layout';
import { outputBits, sliced, type Task } from './tasks';

/** The count of right output bits. Only gates that an output depends on are run, on 32 cases at once. */
export class CircuitLandscape extends AdditiveLandscape {
  readonly effort: number;
  private readonly layout: CircuitLayout;
  private readonly batches: number;
  /** The bits of a batch that are cases. */
  private readonly caseMask: number;
  private readonly questions: Int32Array;
  private readonly answers: Int32Array;

  /** The circuit last decoded: four numbers for each active gate, the latest gate first. */
  private readonly program: Int32Array;
  private length = 0;
  /** The signal that each output shows. */
  private readonly taps: Int32Array;
  /** A bit for each signal that is read and not yet decoded. */
  private readonly wanted: Int32Array;
  private readonly values: Int32Array;

  constructor(
    private readonly task: Task,
    gates: number,
  ) {
    super(1);
    const cases = 1 << task.inputs;
    this.layout = new CircuitLayout(task, gates);
    this.batches = Math.ceil(cases / 32);
    this.caseMask = lowBits(Math.min(32, cases));
    this.questions = sliced(cases, task.inputs, (input) => input);
    this.answers = sliced(cases, task.outputs, (input) => task.answer(input));
    this.effort = FIELD_EFFORT * (this.layout.signals + task.outputs) * this.batches;
    this.program = new Int32Array(4 * gates);
    this.taps = new Int32Array(task.outputs);
    this.wanted = new Int32Array(Math.ceil(this.layout.signals / 32));
    this.values = new Int32Array(this.layout.signals);
  }

  sum({ words, width }: BitGenomes, row: number): number {
    this.decode(words, Math.imul(row, width));
    let right = outputBits(this.task);
    for (let batch = 0; batch < this.batches; batch++) right -= this.errorsIn(batch);
    return right;
  }

  /** The right outputs in each row of the truth table. */
  get cases(): Cases {
    const { taps, values, answers } = this;
    const { inputs, outputs } = this.task;
    return {
      count: 1 << inputs,
      score: ({ words, width }, row, scores) => {
        this.decode(words, Math.imul(row, width));
        for (let input = 0; input < scores.length; input++) {
          if (input % 32 === 0) this.run(input >> 5);
          scores[input] = outputs;
          for (let output = 0; output < outputs; output++)
            scores[input] -=
              ((values[taps[output]] ^ answers[(input >> 5) * outputs + output]) >>> input) & 1;
        }
      },
    };
  }

  /** Remembers each row's active loci. A child that differs only elsewhere is the same circuit. */
  protected tally(genomes: BitGenomes): Tally {
    const active = new Rows(genomes.rows, Math.ceil(genomes.loci / 8));
    const sum = (row: number): number => {
      const right = this.sum(genomes, row);
      this.markActive(active, row);
      return right;
    };
    return {
      sum,
      inherit: (row, base) => active.copy(row, base),
      follow(sums) {
        const { list, length } = genomes.rewrites;
        for (let at = 0, summed = -1; at < length; at += 4) {
          const row = list[at];
          const isActive = (active.words[row * active.width + list[at | 1]] & list[at | 3]) !== 0;
          if (!isActive || row === summed) continue;
          sums[row] = sum(row);
          summed = row;
        }
      },
    };
  }

  /** Goes back from the outputs. A gate reads only earlier signals, so one pass finds them all. */
  private decode(words: Int32Array, start: number): void {
    const { layout, program, taps, wanted } = this;
    const { addressBits, gateBits, outputsAt, signals } = layout;
    for (let output = 0; output < taps.length; output++) {
      const address = fieldAt(words, start, outputsAt + output * addressBits, addressBits);
      taps[output] = this.want(address, signals);
    }
    let length = 0;
    for (let word = wanted.length - 1; word >= 0; word--) {
      while (wanted[word] !== 0) {
        const signal = (word << 5) | (31 - Math.clz32(wanted[word]));
        wanted[word] ^= 1 << signal;
        const gate = signal - this.task.inputs;
        if (gate < 0) continue;
        const gene = fieldAt(words, start, gate * gateBits, gateBits);
        program[length++] = signal;
        program[length++] = gene;
        program[length++] = this.want((gene >>> TABLE_BITS) & lowBits(addressBits), signal);
        program[length++] = this.want(gene >>> (TABLE_BITS + addressBits), signal);
      }
    }
    this.length = length;
  }

  private want(address: number, bound: number): number {
    const signal = this.layout.signalAt(address, bound);
    this.wanted[signal >> 5] |= 1 << signal;
    return signal;
  }

  /** Gives each active signal its values in a batch of cases. */
  private run(batch: number): void {
    const { program, values, questions } = this;
    const { inputs } = this.task;
    for (let input = 0; input < inputs; input++) values[input] = questions[batch * inputs + input];
    for (let at = this.length - 4; at >= 0; at -= 4) {
      values[program[at]] = gateOutput(
        program[at | 1],
        values[program[at | 2]],
        values[program[at | 3]],
      );
    }
  }

  private errorsIn(batch: number): number {
    const { taps, values, answers, caseMask } = this;
    const { outputs } = this.task;
    this.run(batch);
    let errors = 0;
    for (let output = 0; output < outputs; output++) {
      errors += countOnes((values[taps[output]] ^ answers[batch * outputs + output]) & caseMask);
    }
    return errors;
  }

  /** Marks the loci that the last decoding read. */
  private markActive({ words, width }: Rows, row: number): void {
    const { addressBits, gateBits, outputsAt, loci } = this.layout;
    const start = row * width;
    for (let word = 0; word < width; word++) words[start + word] = 0;
    for (let at = 0; at < this.length; at += 4) {
      setField(words, start, (this.program[at] - this.task.inputs) * gateBits, gateBits, -1);
    }
    for (let from = outputsAt; from < loci; from += addressBits) {
      setField(words, start, from, addressBits, -1);
    }
  }
}

/** Looks up the table in its lowest four bits, for 32 pairs of inputs at once. */
function gateOutput(table: number, first: number, second: number): number {
  const ifSecondIsOff = (~first & -(table & 1)) | (first & -((table >> 1) & 1));
  const ifSecondIsOn = (~first & -((table >> 2) & 1)) | (first & -((table >> 3) & 1));
  return (~second & ifSecondIsOff) | (second & ifSecondIsOn);
}
