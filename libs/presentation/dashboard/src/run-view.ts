import type { Lab, Story } from '@isoline/lab';
import { islandsSection, specSection } from '@isoline/report';
import { answerOf, panelsOf } from './answer';
import { refusalOf } from './restrictions';
import type { RunView } from './views';

/** More than a chart has pixels. */
const MAX_STEPS = 2000;

export async function runView(lab: Lab, id: string): Promise<RunView> {
  const [summary, story, design] = await Promise.all([
    lab.summary(id),
    lab.story(id),
    lab.design(id),
  ]);
  return {
    story: { ...story, improvements: thinned(story.improvements) },
    panels: panelsOf(summary),
    answer: answerOf(summary, story),
    islands: islandsSection({ story }),
    spec: specSection('Spec', story.spec, '"isoline run" makes the same run from it.'),
    refusal: refusalOf(design),
  };
}

/** Keeps the first, and the last of each bucket of evaluations, so every plateau keeps its start. */
function thinned(improvements: Story['improvements']): Story['improvements'] {
  if (improvements.length <= MAX_STEPS) return improvements;
  const width = improvements.at(-1)!.evaluation / MAX_STEPS;
  const bucketOf = (index: number): number => Math.floor(improvements[index]?.evaluation / width);
  return improvements.filter((_, index) => index === 0 || bucketOf(index) !== bucketOf(index + 1));
}
