import { useEffect, useState } from "preact/hooks";
import { Board } from "../../board/Board";
import type { Drawing } from "../../board/drawing";
import { Held, Replay, useTime } from "../../board/Replay";
import { quick } from "../../engine/engine";
import type { Judgement } from "../../engine/types";
import { plainSource, writeLink } from "../../store/link";
import { language, words } from "../../text";
import { Notes, Prose, Status } from "../../ui/controls";
import { attempt } from "../../ui/trouble";
import type { Judging } from "./judging";

const SOLVER_SECONDS = 2;
const MOST_SHOWN = 20_000;

export function verdict(judging: Judging) {
  const t = words.value.submit;
  if (judging.phase === "running") {
    const { done, total, isShrinking } = judging.job;
    return (
      <Status tone="unsure" headline={isShrinking ? t.shrinking : t.testing}>
        <progress aria-label={t.testing} max={total} value={done} />
        <span aria-hidden="true">
          {done} / {total}
        </span>
      </Status>
    );
  }
  if (judging.phase !== "done") return <Status tone="unsure" headline={t.phases[judging.phase]} />;
  const { reports, needsLargeInput, isApartFromMaze } = judging.judged;
  const report = reports[language.value];
  if (report.verdict === null) {
    return (
      <Status tone="unsure" headline={t.noVerdict}>
        <p>{t.browserLimit(report.tests)}</p>
        <pre lang="en">{judging.limit}</pre>
      </Status>
    );
  }
  return (
    <Status
      tone={report.verdict === "AC" ? "good" : "bad"}
      headline={`${report.verdict} · ${t.verdicts[report.verdict]}`}
    >
      {report.verdict === "AC" && <p>{t.passed(report.tests, report.seconds.toFixed(2))}</p>}
      {report.test && !isApartFromMaze && <p>{t.failsOn(report.test)}</p>}
      {report.mistake && (
        <p class="prose">
          <b>{t.mistake}</b> <Prose text={report.mistake.message} />
        </p>
      )}
      {needsLargeInput && !report.mistake && <p>{t.onlyLarge}</p>}
      {report.verdict === "CE" && <pre lang="en">{report.stderr}</pre>}
      <Notes lines={report.warnings ?? []} />
    </Status>
  );
}

/** The input on which the program fails, with its right answer. */
export function Failure({ judged }: { judged: Judgement }) {
  const t = words.value.submit;
  const { input = "", expected, actual, stderr, verdict } = judged.reports.en;
  const [drawing, setDrawing] = useState<Drawing>();
  const [time, seek] = useTime(drawing);
  const source = { ...plainSource(input, judged.format), case: judged.case };
  useEffect(() => {
    attempt(async () => {
      const result = await quick.call("solve", source, SOLVER_SECONDS);
      setDrawing("report" in result ? result.drawing : undefined);
    });
  }, [judged, language.value]);
  return (
    <section class="card stack" aria-label={t.input}>
      <div class="texts">
        <Text title={t.input} text={input} />
        <Text title={t.expected} text={expected} />
        {verdict !== "TLE" && <Text title={t.actual} text={actual?.trim() ? actual : t.nothing} />}
      </div>
      {stderr && <Text title={t.stderr} text={stderr} />}
      {drawing && (
        <>
          <h2>{t.rightAnswer(judged.case)}</h2>
          <Board drawing={drawing} time={time} />
          <Replay drawing={drawing} time={time} onSeek={seek} />
          {drawing.walk.walkers.length === 0 && <Held drawing={drawing} time={0} />}
        </>
      )}
      <div class="row links">
        <a href={writeLink(source, "solve")}>{t.openInSolve}</a>
        <a href={writeLink(source, "learn")}>{t.openInLearn}</a>
      </div>
    </section>
  );
}

function Text({ title, text = "" }: { title: string; text?: string }) {
  const shown = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text.trimEnd();
  const rows = Math.min(10, shown.split("\n").length);
  return (
    <label>
      {title}
      <textarea readOnly wrap="off" rows={rows} value={shown} />
    </label>
  );
}
