import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../../board/Board";
import { outline } from "../../board/canvas";
import type { Cell } from "../../board/drawing";
import { Replay, Story, useTime } from "../../board/Replay";
import type { CheckReport, Finding } from "../../engine/library";
import type { Checked } from "../../engine/types";
import { settings } from "../../store/settings";
import { words } from "../../text";
import { CaseMenu, FaultDetails, FileButton, Menu, Notes, Status, TimeLimitMenu } from "../../ui/controls";
import { download } from "../../ui/download";
import { act, attempt } from "../../ui/trouble";
import { chosen, dropped, levelsIn } from "./files";
import {
  cancel,
  check,
  choose,
  EXAMPLE,
  editRules,
  loadRules,
  phase,
  project,
  result,
  rulesText,
  starterRules,
  take,
} from "./project";

/** The check waits for a pause in typing. */
const PAUSE_MILLISECONDS = 200;
const MOST_FINDINGS = 100;

export function Check() {
  const t = words.value.check;
  const current = project.value;
  const levels = useMemo(() => levelsIn(current.files), [current.files]);
  useEffect(() => {
    const timer = setTimeout(() => attempt(check), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [current, settings.value.seconds]);
  useEffect(() => {
    attempt(loadRules);
    const onDrop = ({ dataTransfer }: DragEvent) =>
      dataTransfer?.types.includes("Files") && take(dropped(dataTransfer));
    addEventListener("drop", onDrop);
    return () => removeEventListener("drop", onDrop);
  }, []);
  const restart = async () => {
    const text = await starterRules();
    if (text !== rulesText.value && confirm(t.confirmStarter)) editRules(text);
  };
  return (
    <div class="columns even">
      <section class="card row drop wide">
        <p>{t.drop}</p>
        <div class="row">
          <FileButton label={t.openFiles} takes="files" onFiles={(files) => take(chosen(files))} />
          <FileButton label={t.openFolder} takes="folder" onFiles={(files) => take(chosen(files))} />
          {!current.isExample && (
            <button type="button" onClick={() => confirm(t.confirmExample) && choose(EXAMPLE)}>
              {words.value.example}
            </button>
          )}
        </div>
        <div class="row">
          <Menu
            label={t.level}
            value={current.level}
            options={levels.map((path) => [path, path])}
            onChange={(level) => choose({ level })}
          />
          <CaseMenu
            count={result.value?.cases ?? 1}
            value={current.case}
            onChange={(number) => choose({ case: number })}
          />
          <TimeLimitMenu />
        </div>
      </section>
      <div class="stack">
        <div class="answer">
          {verdict()}
          {phase.value !== "done" && (
            <button type="button" onClick={phase.value === "searching" ? cancel : () => act(check)}>
              {phase.value === "searching" ? words.value.cancel : words.value.again}
            </button>
          )}
        </div>
        {result.value && "report" in result.value && <Level {...result.value} />}
      </div>
      <div class="stack">
        <section class="card stack">
          <label for="rules">{t.rules}</label>
          <textarea
            id="rules"
            rows={20}
            spellcheck={false}
            autocapitalize="off"
            value={rulesText.value}
            onInput={(event) => editRules(event.currentTarget.value)}
          />
          <div class="row">
            <button type="button" onClick={() => download("keydoor.toml", rulesText.value)}>
              {t.saveRules}
            </button>
            <button type="button" onClick={() => act(restart)}>
              {t.starter}
            </button>
          </div>
        </section>
      </div>
    </div>
  );
}

function verdict() {
  const t = words.value.check;
  if (phase.value !== "done" || !result.value) {
    return <Status tone="unsure" headline={phase.value === "cancelled" ? t.cancelled : t.checking} />;
  }
  if ("error" in result.value) {
    return (
      <Status tone="bad" headline={t.unread}>
        <FaultDetails fault={result.value.error} namesFile />
      </Status>
    );
  }
  const { report, notices, undrawn } = result.value;
  const hasError = report.findings.some(({ severity }) => severity === "error");
  const isSure = report.complete && report.beatable === true && report.findings.length === 0;
  return (
    <Status tone={hasError ? "bad" : isSure ? "good" : "unsure"} headline={headline(report)}>
      <span>
        {report.level !== null && `${report.level}. `}
        {report.par !== null && `${t.par(report.par)} `}
        {report.softlock && `${t.stuckAfter(report.softlock.moves)} `}
        {!report.complete && t.incomplete}
      </span>
      <Notes lines={[...notices, ...(undrawn ? [undrawn] : [])]} />
    </Status>
  );
}

function headline({ beatable, has_softlock }: CheckReport): string {
  const t = words.value.check;
  if (!beatable) return beatable === null ? t.undecided : t.unbeatable;
  return has_softlock === null ? t.softlockUndecided : has_softlock ? t.softlocked : t.sound;
}

function Level({ report, cells, drawing }: Checked) {
  const t = words.value.check;
  const [time, seek] = useTime(drawing);
  const [picked, setPicked] = useState<Finding>();
  const cell: Cell | undefined = (picked && cells[report.findings.indexOf(picked)]) || undefined;
  const sections = Object.entries(t.reading) as [keyof CheckReport["reading"], string][];
  return (
    <>
      {drawing && (
        <section class="card stack" aria-label={words.value.solve.picture}>
          <Board
            drawing={drawing}
            time={time}
            focus={cell}
            over={(context) => cell && outline(context, cell, "#0b5cad")}
          />
          <Replay drawing={drawing} time={time} onSeek={seek} />
          <Story drawing={drawing} />
        </section>
      )}
      <section class="card stack">
        <h2>{t.findings(report.findings.length)}</h2>
        {report.findings.slice(0, MOST_FINDINGS).map((finding, index) => (
          <div key={index} class={`finding ${finding.severity}`}>
            <p>
              <b>{t.severities[finding.severity]}</b> <code>{finding.code}</code>{" "}
              <span lang="en">{finding.message}</span>
            </p>
            {finding.at && (
              <button type="button" aria-pressed={finding === picked} onClick={() => setPicked(finding)}>
                {t.show(finding.at)} {finding.map}
              </button>
            )}
          </div>
        ))}
        {report.findings.length > MOST_FINDINGS && <p>{words.value.more(report.findings.length - MOST_FINDINGS)}</p>}
        {sections
          .filter(([name]) => report.reading[name].length > 0)
          .map(([name, title]) => (
            <div key={name} class="notes">
              <h2>{title}</h2>
              <Notes lines={report.reading[name]} />
            </div>
          ))}
      </section>
    </>
  );
}
