import mistaken from "../../../../examples/one_visit.py?raw";
import { saved, update } from "../../store/saved";
import { language as pageLanguage, words } from "../../text";
import { CopyButton, Menu, Prose } from "../../ui/controls";
import { act } from "../../ui/trouble";
import { Editor } from "./Editor";
import { cancel, judge, judging } from "./judging";
import { PROBLEMS } from "./problems";
import { Failure, verdict } from "./Verdict";

const LANGUAGES = {
  python: { name: "Python", file: "solution.py" },
  javascript: { name: "JavaScript", file: "solution.js" },
  cpp: { name: "C++", file: "solution.cpp" },
  java: { name: "Java", file: "Main.java" },
};

const draft = saved("programs", {
  problem: "boj1194",
  language: "python" as keyof typeof LANGUAGES,
  /** By `problem/language`. */
  sources: {} as Record<string, string>,
});

function choose(change: Partial<typeof draft.value>): void {
  update(draft, change);
  judging.value = { phase: "idle" };
}

export function Submit() {
  const t = words.value.submit;
  const { problem, language, sources } = draft.value;
  const key = `${problem}/${language}`;
  const code = sources[key] ?? "";
  const write = (text: string) => update(draft, { sources: { ...draft.value.sources, [key]: text } });
  const state = judging.value;
  const isBusy = state.phase === "loading" || state.phase === "running";
  const runsHere = language === "python" || language === "javascript";
  const command = `keydoor judge --format ${problem} ${LANGUAGES[language].file}`;
  return (
    <div class="columns even">
      <section class="card stack" aria-label={t.program}>
        <fieldset class="row" disabled={isBusy}>
          <Menu
            label={t.problem}
            value={problem}
            options={Object.entries(PROBLEMS).map(([name, { title }]) => [name, title])}
            onChange={(problem) => choose({ problem })}
          />
          <Menu
            label={t.language}
            value={language}
            options={Object.entries(LANGUAGES).map(([id, { name }]) => [id, name])}
            onChange={(id) => choose({ language: id as typeof language })}
          />
        </fieldset>
        <p class="prose">
          <Prose text={PROBLEMS[problem][pageLanguage.value]} />
        </p>
        {runsHere && (
          <>
            <Editor key={key} language={language} label={t.program} prompt={t.prompt} code={code} onChange={write} />
            <div class="row">
              <button
                type="button"
                class="primary"
                disabled={!isBusy && code.trim() === ""}
                onClick={isBusy ? cancel : () => act(() => judge(problem, language, code))}
              >
                {isBusy ? words.value.cancel : t.run}
              </button>
              {key === "boj1194/python" && code.trim() === "" && (
                <button type="button" onClick={() => write(mistaken)}>
                  {t.tryExample}
                </button>
              )}
              <small class="end">{t.leaveEditor}</small>
            </div>
          </>
        )}
      </section>
      <div class="stack">
        {runsHere && verdict(state)}
        {state.phase === "done" && state.judged.reports.en.input && !state.judged.isApartFromMaze && (
          <Failure judged={state.judged} />
        )}
        <section class="card stack">
          <p>{runsHere ? t.commandToo : t.commandOnly}</p>
          <pre>{command}</pre>
          <div class="row">
            <CopyButton label={t.copyCommand} text={() => command} />
          </div>
        </section>
      </div>
    </div>
  );
}
