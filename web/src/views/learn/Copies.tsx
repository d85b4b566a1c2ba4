import { useLayoutEffect, useRef } from "preact/hooks";
import { draw, fit } from "../../board/canvas";
import type { Drawing } from "../../board/drawing";
import type { Lesson } from "../../engine/library";
import { words } from "../../text";
import { binary, copiesOf, keysOf, queuedAfter, shade } from "./layers";

const MOST_COPIES = 64;

interface Props {
  drawing: Drawing;
  lesson: Lesson;
  steps: number;
  mask: number;
}

/** One copy of the maze for each key set that has been queued. `mask` is that of the current one. */
export function Copies({ drawing, lesson, steps, mask }: Props) {
  const t = words.value.learn;
  const queued = queuedAfter(lesson, steps);
  const begun = [...copiesOf(lesson)].filter(([, [first]]) => first < queued).map(([keySet]) => keySet);
  return (
    <section class="card stack">
      <h2>{t.copies(begun.length)}</h2>
      <div class="copies">
        {begun.slice(0, MOST_COPIES).map((keySet) => (
          <figure key={keySet} aria-current={keySet === mask}>
            <Copy drawing={drawing} lesson={lesson} steps={steps} mask={keySet} />
            <figcaption>
              <code>{binary(lesson, keySet)}</code> {keysOf(lesson, keySet) || t.noKeys}
            </figcaption>
          </figure>
        ))}
      </div>
      {begun.length > MOST_COPIES && <p>{words.value.more(begun.length - MOST_COPIES)}</p>}
    </section>
  );
}

function Copy({ drawing, lesson, steps, mask }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    draw(element, drawing, fit(element, drawing), {
      under: (context) => shade(context, lesson, steps, mask),
      isMiniature: true,
    });
  }, [drawing, lesson, steps, mask]);
  return <canvas ref={canvas} style={{ aspectRatio: `${drawing.width} / ${drawing.height}` }} />;
}
