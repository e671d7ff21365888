/** The page's style sheet. The charts take their colours from its variables. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f6f6f4; --panel: #fff; --line: #e4e4df; --text: #1c1f24;
  --muted: #646b76; --bad: #bf2f26; --warn: #8f5a00; --good: #187346; --busy: #235fc4; --plain: var(--muted);
  --task: #7d8794; --hook: #5b8fe0; --gates: #1f9e89; --report: #9463d6; --alarm: #e0483d }
@media (prefers-color-scheme: dark) { :root { --page: #121417; --panel: #1a1d22; --line: #2b3038;
  --text: #e6e8eb; --muted: #98a1ad; --bad: #ff8379; --warn: #e8b457; --good: #5cc993; --busy: #84b1fa } }
* { box-sizing: border-box }
body { max-width: 1168px; margin: 0 auto; padding: 40px 24px 64px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
h1, h2, h3, p, ul, ol, pre { margin: 0; padding: 0 }
h1 { margin: 4px 0 24px; font-size: 32px; letter-spacing: -.02em }
h1::before { content: ""; display: inline-block; width: 14px; height: 14px; margin: 0 14px 4px 0;
  border-radius: 50%; background: var(--tone) }
h2 { margin: 40px 0 12px; font-size: 18px }
h2 small { margin-left: 8px }
h3 { display: flex; gap: 8px; align-items: baseline; font-size: 14px }
h3 .badge { margin-left: auto }
small, time, th, header p, .empty, .advice, .quiet, .legend, .caption, .unlabelled, .more > summary {
  color: var(--muted); font-size: 13px; font-weight: 400 }
b { color: var(--text); font-weight: 600 }
time { white-space: nowrap }
code, pre { font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
pre { color: var(--muted) }
a { color: inherit; font-weight: 600; text-decoration: none }
a:hover { color: var(--busy); text-decoration: underline }
summary { padding: 8px 20px; cursor: pointer }
[hidden] { display: none !important }
.bad { --tone: var(--bad) } .warn { --tone: var(--warn) } .good { --tone: var(--good) }
.busy { --tone: var(--busy) } .plain { --tone: var(--plain) }
.badge { display: inline-block; padding: 1px 9px; border-radius: 10px; font-size: 12px; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent) }
.panel { padding: 16px 20px; border: 1px solid var(--line); border-radius: 10px; background: var(--panel) }
.flush { padding: 0; overflow: auto }
.wide { overflow-x: auto } .wide svg { min-width: 720px } .wide h3 { margin: 12px 0 4px }
.panel svg { display: block; width: 100%; color: var(--muted); font-size: 11px }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 16px 0 0 }
.tiles dt { color: var(--muted); font-size: 13px } .tiles dd { margin: 0; font-size: 22px; font-weight: 600 }
.need { display: grid; grid-template-columns: 100px 1fr auto; gap: 4px 12px; padding: 12px 20px; margin-top: -1px;
  border-top: 1px solid var(--line) }
.need p, .log li div { max-height: 12em; overflow-y: auto; white-space: pre-wrap }
.need a { margin-right: 8px } .need code { color: var(--muted) } .need code::before { content: "→ " }
table { width: 100%; min-width: 760px; border-collapse: collapse; table-layout: fixed }
th, td { padding: 8px 0 8px 20px; text-align: left; vertical-align: top }
th:not(:last-child) { width: 15% } td:last-child { padding-right: 20px; color: var(--muted) }
td, .panel table + .more { border-top: 1px solid var(--line) }
.legend { display: flex; flex-wrap: wrap; gap: 4px 20px }
.key::before { content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 7px; border-radius: 50%;
  background: var(--key) }
.key.task { --key: var(--task) } .key.hook { --key: var(--hook) } .key.gates { --key: var(--gates) }
.key.report { --key: var(--report) } .key.alarm { --key: var(--alarm) }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr)); gap: 12px }
.caption { display: flex; justify-content: space-between; gap: 8px; margin-top: 12px }
.unlabelled { display: grid; place-content: center; min-height: 116px; margin-top: 12px; padding: 8px; text-align: center;
  border: 1px dashed var(--line); border-radius: 8px }
.advice { margin-top: 10px }
.quiet { display: flex; flex-wrap: wrap; gap: 6px 16px; margin-top: 14px }
input { width: 100%; margin-bottom: 10px; padding: 9px 20px; border: 1px solid var(--line); border-radius: 10px;
  background: var(--panel); color: inherit; font: inherit }
.log { max-height: 80vh }
.day > summary { position: sticky; top: 0; z-index: 1; font-weight: 600; background: var(--panel);
  box-shadow: 0 1px var(--line), 0 -1px var(--line) }
.day li:nth-child(n + 100) { content-visibility: auto; contain-intrinsic-size: auto 31px }
.day li { display: grid; grid-template-columns: 64px 96px 130px 1fr; gap: 0 12px; padding: 5px 20px }
.day li:hover { background: var(--page) }
.warnings { margin-top: 16px; color: var(--warn) }
@media (max-width: 700px) { body { padding: 24px 12px } h1 { font-size: 24px } .need { grid-template-columns: 1fr }
  .day li { grid-template-columns: 64px 96px 1fr } .day li div { grid-column: 1 / -1 } }
`;

/** Filters the timeline. All else on the page works without a script. */
export const SCRIPT = `
const filter = document.querySelector("#timeline input");
const taskOf = (row) => row.querySelector("a.task")?.textContent.toLowerCase();
function narrow() {
  const text = filter.value.trim().toLowerCase();
  const isTask = [...document.querySelectorAll("a.task")].some((link) => link.textContent.toLowerCase() === text);
  const fits = (row) => (isTask ? taskOf(row) === text : row.textContent.toLowerCase().includes(text));
  let opened = 0;
  for (const day of document.querySelectorAll(".day")) {
    const shown = [...day.querySelectorAll("li")].filter((row) => !(row.hidden = !fits(row))).length;
    day.querySelector("summary small").textContent = shown.toLocaleString("en");
    day.hidden = shown === 0;
    day.open = opened < 200;
    opened += shown;
  }
}
filter?.addEventListener("input", narrow);
addEventListener("click", ({ target }) => {
  if (!filter || !target.matches("a.task")) return;
  filter.value = target.textContent;
  narrow();
});
`;
