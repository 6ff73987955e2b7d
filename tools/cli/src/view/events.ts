import { selectionsIn } from '@isoline/algorithms';
import type { RunEvent } from '@isoline/lab';
import { describeChange, describeSelections } from './run';
import { assignments, count, figure, printable, shorten } from './text';

/** Nothing for the events that only a program wants. */
export function describeEvent(event: RunEvent): string | undefined {
  const detail = detailOf(event);
  const by = event.by ? `${detail ? ', ' : ''}by ${event.by}` : '';
  return detail === undefined
    ? undefined
    : printable(
        `${count(event.evaluation).padStart(13)}  ${event.type.padEnd(11)}  ${detail}${by}`.trimEnd(),
      );
}

function detailOf(event: RunEvent): string | undefined {
  switch (event.type) {
    case 'births':
    case 'answered':
    case 'snapshot':
      return undefined;
    case 'started':
      return `seed ${event.settings.seed}; ${describeSelections(selectionsIn(event.settings))}`;
    case 'improved':
      return figure(event.fitness);
    case 'sampled':
      if (event.frontSize !== undefined)
        return `generation ${count(event.generation)}: hypervolume ${figure(event.best)}, a front of ${count(event.frontSize)}`;
      return `generation ${count(event.generation)}: best ${figure(event.best)}, mean ${figure(event.mean)}`;
    case 'amended':
      return assignments(event.set);
    case 'changed':
      return `${describeChange(event)}; selection is ${describeSelections(selectionsIn(event.settings))}`;
    case 'forked':
      return `from ${event.parent}`;
    case 'consulted':
      return `${event.role} ${event.name}, version ${event.version}`;
    case 'failed':
      return `${event.cause}: ${event.variables ? shorten(assignments(event.variables), 300) : shorten(event.genome!, 64)}`;
    case 'rechecked':
      return `the best, ${figure(event.fitness)}, gave ${event.again.map(figure).join(', ')}`;
    case 'imported':
      return `from a bundle of ${event.origin}`;
    case 'sweep':
      return `${count(event.cells)} cells of ${count(event.runs)} runs`;
    case 'concluded':
      return `run ${event.number} ${event.status}`;
    default:
      return [event.status === event.type ? '' : event.status, event.reason]
        .filter(Boolean)
        .join(': ');
  }
}
