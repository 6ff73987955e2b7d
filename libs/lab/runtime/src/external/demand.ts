/** How many points a caller of ask and tell wants of an asynchronous run, which has no workers to count. */
export class Demand {
  /** Beyond those that are out. The run lowers it with each that it gives. */
  wanted = 0;
  /** Whether the run is asynchronous at present. */
  isHeeded: () => boolean = () => false;
  /** For the run to hear of a higher demand. */
  onRaise: () => void = () => undefined;
  /** For the caller to hear that there are no more points until some are told. */
  onRefusal: () => void = () => undefined;
}
