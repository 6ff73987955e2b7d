from __future__ import annotations

import builtins
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, Union

from ._connection import connect, logger
from ._errors import InputError
from ._evaluator import Function
from ._options import Path, check_choice, store_of
from ._progress import Progress, ProgressDisplay
from ._records import Champion, Record, Summary
from ._run import Comparison, Rows, Run, RunName, id_of, import_pandas
from ._session import LabSession
from ._wire import options_of, plain

if TYPE_CHECKING:
    from pandas import DataFrame

Spec = Union[Mapping[str, Any], Path]
Assignments = Mapping[str, Any]
Files = Mapping[str, bytes]
Format = Literal["csv", "jsonl", "ioh", "bundle"]
Measure = Literal["evaluations", "best"]


class Lab:
    """Everything that can be done with runs, in a folder or on a cluster.

    A run is named by its id, a prefix of that, its name, "last", or a `Run`. A spec is a dict or
    the path of a file, and `set` replaces its values by dotted path. What starts a run waits for
    it, unless `wait` is false. `submit` never does.
    """

    def __init__(
        self,
        store: Path | None = None,
        *,
        server: str | None = None,
        token: str | None = None,
        tls: bool | str | None = None,
        workers: int | None = None,
        trust: bool | None = None,
        functions: Mapping[str, Function] | None = None,
        progress: Progress = True,
    ) -> None:
        if server is not None and (store is not None or functions):
            raise InputError("A cluster has its own store and evaluators. Give server alone.")
        options = (
            options_of(store=store_of(store), workers=workers, trust=trust)
            if server is None
            else options_of(server=server, token=token, tls=tls)
        )
        self._session = LabSession(options, functions or {})
        self._progress = progress
        connect()

    # Starting and steering

    def run(
        self,
        spec: Spec,
        set: Assignments | None = None,
        *,
        files: Files | None = None,
        name: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Run:
        """Starts a run, and follows it to its end."""
        return self.submit(spec, set, files=files, name=name, tags=tags).wait()

    def submit(
        self,
        spec: Spec,
        set: Assignments | None = None,
        *,
        files: Files | None = None,
        name: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> Run:
        """Starts a run, which goes on while this lab is open."""
        source = options_of(spec=spec, set=set, files=files)
        return self._start(False, "submit", source, options_of(name=name, tags=tags))

    def sweep(
        self,
        study: Spec,
        set: Assignments | None = None,
        *,
        vary: Mapping[str, Collection[Any]] | None = None,
        runs: int | None = None,
        files: Files | None = None,
        name: str | None = None,
        tags: Sequence[str] | None = None,
        wait: bool = True,
    ) -> Run:
        """Runs every combination of some settings, so many times each, on shared seeds."""
        source = options_of(spec=study, set=set, vary=vary, runs=runs, files=files)
        return self._start(wait, "sweep", source, options_of(name=name, tags=tags))

    def resume(self, run: RunName, set: Assignments | None = None, *, wait: bool = True) -> Run:
        """Goes on with a run that has stopped, with more budget if `set` gives it."""
        return self._start(wait, "resume", id_of(run), set or {})

    def fork(
        self,
        run: RunName,
        at: int | None = None,
        set: Assignments | None = None,
        *,
        generation: int | None = None,
        name: str | None = None,
        tags: Sequence[str] | None = None,
        wait: bool = True,
    ) -> Run:
        """A new run with the same history up to a moment, and the same plan but for `set`."""
        moment = options_of(at=at, generation=generation)
        labels = options_of(name=name, tags=tags)
        return self._start(wait, "fork", id_of(run), moment, set or {}, labels)

    def replicate(
        self,
        run: RunName,
        at: int | None = None,
        set: Assignments | None = None,
        *,
        generation: int | None = None,
        runs: int,
        vary: Mapping[str, Collection[Any]] | None = None,
        name: str | None = None,
        tags: Sequence[str] | None = None,
        wait: bool = True,
    ) -> Run:
        """A sweep of forks: so many futures with the change, and as many controls without it.

        With `vary`, each combination of its values is an arm, beside the one control.
        """
        moment = options_of(at=at, generation=generation)
        options = options_of(vary=vary, name=name, tags=tags)
        return self._start(wait, "replicate", id_of(run), moment, set or {}, runs, options)

    def outcome(self, run: RunName) -> Run:
        """Follows a run until it stops, for whatever reason. Ctrl-C pauses it."""
        with closing(ProgressDisplay(self._progress)) as display:
            try:
                for summary in self.follow(run):
                    display.show(summary)
            except KeyboardInterrupt:
                display.close()
                self._let_go(id_of(display.latest or run))
                raise
        return Run(self, summary)

    def swap(self, run: RunName, set: Assignments) -> Record:
        """Changes a run's settings while it goes. `at` is the evaluation after which they hold."""
        return self._record("swap", run, set)

    def pause(self, run: RunName) -> Summary:
        return Summary(self._record("pause", run))

    def label(
        self,
        run: RunName,
        *,
        name: str | None = None,
        tags: Sequence[str] | None = None,
        untag: Sequence[str] | None = None,
        note: str | None = None,
    ) -> Summary:
        """Names, tags or annotates a run or a sweep. Empty text takes a name or a note away."""
        change = options_of(name=name, tags=tags, untag=untag, note=note)
        return Summary(self._record("label", run, change))

    def resolve(self, run: RunName) -> str:
        """The id that a name, a prefix or "last" stands for."""
        return str(self._session.invoke("resolve", id_of(run)))

    def remove(self, run: RunName) -> None:
        self._record("remove", run)

    def close(self) -> None:
        """Interrupts the runs that this lab itself drives. They can be resumed."""
        self._session.close()

    def __enter__(self) -> Lab:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Looking back

    def get(self, run: RunName) -> Run:
        return Run(self, self.summary(run))

    def list(self) -> builtins.list[Summary]:
        """Runs and sweeps, oldest first."""
        return [Summary(summary) for summary in self._session.invoke("list")]

    def summary(self, run: RunName) -> Summary:
        return Summary(self._record("summary", run))

    def follow(self, run: RunName) -> Iterator[Summary]:
        """The run's summary whenever it changes, until the run stops."""
        return map(Summary, self._session.stream("follow", id_of(run)))

    def watch(self, run: RunName) -> Iterator[Record]:
        """Every event from the start, until the run stops."""
        return map(Record, self._session.stream("watch", id_of(run)))

    def story(self, run: RunName) -> Record:
        """The run's spec, swaps, improvements and generations."""
        return self._record("story", run)

    def replay(
        self, run: RunName, at: int | None = None, *, generation: int | None = None
    ) -> Record:
        """The `population` after so many evaluations, or at the end of a generation."""
        return self._record("replay", run, options_of(at=at, generation=generation))

    def verify(self, run: RunName) -> Record:
        """Checks the history against its digest. `ok` says whether it holds."""
        return self._record("verify", run)

    def evaluations(
        self, run: RunName, *, sample: int | None = None
    ) -> builtins.list[dict[str, Any]]:
        return [*self._session.stream("evaluations", id_of(run), options_of(sample=sample))]

    def champions(self, run: RunName) -> builtins.list[Champion]:
        """Each point that was the best so far, in order."""
        return [*map(Champion, self._session.stream("champions", id_of(run)))]

    def front(
        self,
        run: RunName,
        at: int | None = None,
        *,
        generation: int | None = None,
        reference: Sequence[float] | None = None,
    ) -> Record:
        """With several objectives: the `points` that none dominates, and their `hypervolume`."""
        return self._record(
            "front", run, options_of(at=at, generation=generation, reference=reference)
        )

    def importance(self, run: RunName) -> Record:
        """The `name` and `importance` of each of the `variables`, largest first."""
        return self._record("importance", run)

    def lineage(self, run: RunName) -> Record:
        return self._record("lineage", run)

    def plateaus(self, run: RunName) -> Record:
        return self._record("plateaus", run)

    def data(self, run: RunName) -> bytes:
        """The contents of the problem's file, as the run keeps it."""
        return bytes(self._session.invoke("data", id_of(run)))

    def dataframe(self, run: RunName, rows: Rows | None = None) -> DataFrame:
        """The table that `isoline export` writes as CSV. It needs pandas."""
        check_choice("rows", rows, Rows)
        pandas = import_pandas()
        rows = rows or ("runs" if self.summary(run).runs else "evaluations")
        pieces = self._session.stream("table", id_of(run), rows)
        header, *records = (record for piece in pieces for record in piece)
        return pandas.DataFrame(records, columns=header)

    # Sweeps

    def design(self, sweep: RunName) -> Record:
        return self._record("design", sweep)

    def trials(self, sweep: RunName, *, curves: bool = False) -> builtins.list[Summary]:
        """A sweep's concluded runs, each with its `cell` and `replicate`."""
        return [*map(Summary, self._session.stream("trials", id_of(sweep), {"curves": curves}))]

    def compare(
        self,
        sweep: RunName,
        *,
        by: str | None = None,
        against: str | None = None,
        measure: Measure | None = None,
    ) -> Comparison:
        """A sweep's estimates with their intervals, and tests of their differences."""
        check_choice("measure", measure, Measure)
        options = options_of(by=by, against=against, measure=measure)
        return Comparison(self, self._session.invoke("compare", id_of(sweep), options), options)

    # Files

    def report(self, run: RunName, out: Path, *, svg: Path | None = None) -> None:
        """Writes one HTML page about a run or a sweep, and its charts into the folder `svg`."""
        self._record("report", run, options_of(out=_whole(out), svg=svg and _whole(svg)))

    def export(
        self,
        run: RunName,
        out: Path,
        *,
        format: Format,
        rows: Rows | None = None,
    ) -> None:
        check_choice("format", format, Format)
        check_choice("rows", rows, Rows)
        self._record("export", run, options_of(out=_whole(out), format=format, rows=rows))

    def export_bundle(self, run: RunName, out: Path) -> None:
        self.export(run, out, format="bundle")

    def import_bundle(self, file: Path) -> Run:
        return Run(self, self._session.invoke("import", _whole(file))["json"])

    # Problems

    def evaluate(self, spec: Spec, genomes: Iterable[str], *, files: Files | None = None) -> Record:
        """The `fitness` of each genome on the spec's problem, and the `seed` of the instance."""
        self._session.keep_open()
        return Record(
            self._session.invoke("evaluate", options_of(spec=spec, files=files), [*genomes])
        )

    def analyze(self, spec: Spec, *, files: Files | None = None, **options: Any) -> Record:
        """Measures the spec's landscape, with the options of `isoline analyze`."""
        source = options_of(spec=spec, files=files)
        return Record(self._session.invoke("analyze", source, options_of(**options)))

    def _record(self, name: str, run: RunName, *args: Any) -> Record:
        return Record(self._session.invoke(name, id_of(run), *args))

    def _overview(self, run: RunName, options: Mapping[str, Any] | None = None) -> Record:
        return self._record("overview", run, options or {})

    def _start(self, wait: bool, name: str, *args: Any) -> Run:
        session = self._session
        with session.starting:
            session.keep_open()
            run = Run(self, session.invoke(name, *args))
            problem = run.summary["problem"] or {}
            if problem.get("kind") == "function":
                known = session.spaces.get(problem["name"])
                # Only the space that a search was given knows the choices that are stored as text.
                if known and plain(known.declared) == problem.get("variables"):
                    run._space = known
                session.spaces[problem["name"]] = run._space
        return run.wait() if wait else run

    def _let_go(self, run: str) -> None:
        if self._session.is_remote:
            logger.warning(f"It goes on in the cluster. To stop it: lab.pause({run!r})")
        else:
            self.pause(run)
            logger.warning(f"It is paused. To go on: lab.resume({run!r})")


def _whole(path: Path) -> str:
    return os.path.abspath(os.path.expanduser(path))
