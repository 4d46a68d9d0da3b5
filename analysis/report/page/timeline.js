// A run: its lanes, the source beside them, and the controls that step through both.

/** @type {(column: number, count: number) => string} */
const percent = (column, count) => `${(100 * column) / count}%`;

/** A lane's background, with a column for each moment.
 * @param {Run} run @param {Clock} clock @param {string} kind @param {number} height */
function drawStrip(run, clock, kind, height) {
  const count = clock.count;
  const strip = svg('svg', { class: kind, height, 'aria-hidden': 'true' });
  const cycle = run.moments.findIndex((moment) => moment.cycle);
  if (cycle >= 0)
    strip.append(svg('rect', { class: 'cycle', x: percent(cycle, count), width: '100%', height }));
  const cursor = svg('rect', { class: 'cursor', width: `${Math.max(0.6, 100 / count)}%`, height });
  strip.append(cursor);
  clock.watchers.push((at) => cursor.setAttribute('x', percent(at, count)));
  run.moments.forEach((moment, i) => {
    const x = percent(i, count);
    if (moment.part && i) strip.append(svg('line', { class: 'border', x1: x, x2: x, y2: height }));
  });
  /** @param {PointerEvent} event */
  const point = (event) => {
    const box = strip.getBoundingClientRect();
    if (event.buttons === 1) clock.go(Math.floor(((event.clientX - box.left) / box.width) * count));
  };
  strip.addEventListener('pointerdown', point);
  strip.addEventListener('pointermove', point);
  return strip;
}

/** @param {Run} run @param {Clock} clock */
function drawParts(run, clock) {
  const strip = drawStrip(run, clock, 'parts', 20);
  const starts = run.moments.flatMap((moment, i) => (moment.part ? [i] : []));
  starts.forEach((start, k) => {
    const width = percent((starts[k + 1] ?? clock.count) - start, clock.count);
    const label = svg('text', { x: 4, y: 14 }, run.moments[start].part ?? '');
    strip.append(svg('svg', { x: percent(start, clock.count), width }, label));
  });
  return strip;
}

/** @param {Run} run @param {Clock} clock @param {Lane} lane */
function drawAtom(run, clock, lane) {
  const strip = drawStrip(run, clock, 'atom', 24);
  for (let start = 0, end = 1; start < clock.count; start = end++) {
    const value = lane.values[start];
    while (end < clock.count && lane.values[end] === value) end++;
    const extent = { x: percent(start, clock.count), width: percent(end - start, clock.count) };
    if (value === '1') strip.append(svg('rect', { class: 'true', ...extent, y: 5, height: 14 }));
    if (value === '0') strip.append(svg('rect', { class: 'false', ...extent, y: 16, height: 3 }));
  }
  return strip;
}

/** A component is a line from moment to moment; a variable keeps its value until the next one.
 * @param {Run} run @param {Clock} clock @param {Lane} lane */
function drawValues(run, clock, lane) {
  const isComponent = lane.kind === 'component';
  const labels = lane.values.map((value) => brief(value ?? ''));
  const hasLabels = clock.count * Math.max(2, ...labels.map((label) => label.length)) <= 48;
  const top = hasLabels ? 20 : 7;
  const height = top + (isComponent ? 85 : run.lanes.length <= 4 ? 45 : 30);
  /** @param {number} part */
  const y = (part) => height - 7 - part * (height - 7 - top);
  const strip = drawStrip(run, clock, lane.kind, height);
  if (lane.zero !== undefined)
    strip.append(svg('line', { class: 'zero', x2: '100%', y1: y(lane.zero), y2: y(lane.zero) }));
  const lines = { plain: '', falls: '', leap: '' };
  lane.heights.forEach((part, i) => {
    if (part === null) return;
    const last = lane.heights[i - 1] ?? null;
    if (isComponent && last !== null)
      lines[lane.falls.includes(i) ? 'falls' : 'plain'] +=
        `M${i - 0.5} ${y(last)}L${i + 0.5} ${y(part)}`;
    else if (!isComponent && run.moments[i].gap)
      lines.leap += `M${i} ${y(last ?? part)}L${i + 1} ${y(part)}`;
    else if (!isComponent) lines.plain += `M${i} ${y(last ?? part)}V${y(part)}h1`;
    const x = percent(i + 0.5, clock.count);
    if (isComponent && clock.count <= 60) strip.append(svg('circle', { cx: x, cy: y(part), r: 3 }));
    if (hasLabels && lane.values[i] !== lane.values[i - 1])
      strip.append(svg('text', { class: 'label', x, y: y(part) - 6 }, labels[i]));
  });
  const paths = Object.entries(lines).map(([name, d]) => svg('path', { class: `line ${name}`, d }));
  const viewBox = `0 0 ${clock.count} ${height}`;
  strip.append(svg('svg', { viewBox, preserveAspectRatio: 'none' }, ...paths));
  return strip;
}

/** The four cells of a lane's row. @param {Run} run @param {Clock} clock @param {Lane} lane */
function drawLane(run, clock, lane) {
  const isAtom = lane.kind === 'atom';
  // The hidden text keeps the column's width while the value changes.
  const width = isAtom ? 5 : Math.max(...lane.values.map((text) => brief(text ?? '').length));
  const shown = html('span');
  const widest = html('span', { class: 'widest' }, '0'.repeat(width));
  const value = html('div', { class: 'value' }, shown, widest);
  clock.watchers.push((at) => {
    const text = lane.values[at] ?? '';
    value.title = isAtom ? { 0: 'false', 1: 'true' }[text] ?? text : text;
    shown.textContent = brief(value.title);
    value.classList.toggle('changed', at > 0 && lane.values[at] !== lane.values[at - 1]);
  });
  const ends = isAtom || lane.low === lane.high ? [] : [lane.high, lane.low];
  return [
    html('div', { class: `name ${lane.kind}`, title: lane.name }, lane.name),
    value,
    isAtom ? drawAtom(run, clock, lane) : drawValues(run, clock, lane),
    html('div', { class: 'range' }, ...ends.map((end) => html('span', { title: end }, brief(end)))),
  ];
}

/** @param {Run} run @param {Clock} clock */
function drawLanes(run, clock) {
  const groups = {
    component: run.lanes[1]?.kind === 'component'
      ? 'Ranking components, bold where they account for the step'
      : 'Ranking function',
    atom: 'Atoms, as the property last saw them',
    variable: 'Variables',
  };
  const lanes = html('div', { class: 'lanes' });
  if (run.moments.some((moment) => moment.part))
    lanes.append(html('div'), html('div'), drawParts(run, clock), html('div'));
  run.lanes.forEach((lane, i) => {
    if (lane.kind !== run.lanes[i - 1]?.kind && run.lanes[0].kind !== 'variable')
      lanes.append(html('div', { class: 'group' }, groups[lane.kind]));
    lanes.append(...drawLane(run, clock, lane));
  });
  return lanes;
}

/** A line's text before, inside and after a place.
 * @param {Source} source @param {number[]} place @param {number} line */
function splitLine(source, [firstLine, firstColumn, lastLine, lastColumn], line) {
  const characters = [...(source.lines[line] ?? '')];
  const start = line === firstLine ? firstColumn - 1 : 0;
  const end = line === lastLine ? lastColumn - 1 : characters.length;
  return [[0, start], [start, end], [end]].map((ends) => characters.slice(...ends).join(''));
}

/** A click on a line goes to the next moment there.
 * @param {Run} run @param {Source} source @param {Clock} clock */
function drawSource(run, source, clock) {
  const panel = html('div', { class: 'source' });
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map();
  const starts = run.moments.map((_, at) => placeAt(run, source, at)?.[0]);
  for (const [number, text] of Object.entries(source.lines)) {
    const line = Number(number);
    if (rows.size && !rows.has(line - 1))
      panel.append(html('div', {}, html('span', { class: 'number' }, '⋮')));
    const row = html('div', { 'data-line': line, class: starts.includes(line) ? 'visited' : '' });
    row.append(html('span', { class: 'number' }, number), html('span', {}, text));
    row.addEventListener('click', () => {
      const next = starts.indexOf(line, clock.at + 1);
      if (starts.includes(line)) clock.go(next >= 0 ? next : starts.indexOf(line));
    });
    rows.set(line, row);
    panel.append(row);
  }
  clock.watchers.push((at) => {
    const place = placeAt(run, source, at);
    for (const [line, row] of rows) {
      const isCurrent = place !== undefined && place[0] <= line && line <= place[2];
      if (isCurrent) {
        const [before, inside, after] = splitLine(source, place, line);
        row.children[1].replaceChildren(before, html('mark', {}, inside), after);
      } else if (row.classList.contains('current')) {
        row.children[1].replaceChildren(source.lines[line]);
      }
      row.classList.toggle('current', isCurrent);
    }
    const top = rows.get(place?.[0] ?? starts.find(Boolean) ?? 0)?.offsetTop ?? 0;
    if (top < panel.scrollTop + 20 || top > panel.scrollTop + panel.clientHeight - 80)
      panel.scrollTop = top - panel.clientHeight / 3;
  });
  return panel;
}

/** What the present moment does, in one line.
 * @param {Run} run @param {Source} source @param {Clock} clock */
function drawNow(run, source, clock) {
  const now = html('div', { class: 'now', 'aria-live': 'polite' });
  clock.watchers.push((at) => {
    const { label, remark } = run.moments[at];
    const place = placeAt(run, source, at);
    const fallen = run.lanes.find((lane) => lane.falls.includes(at));
    now.replaceChildren();
    if (place)
      now.append(html('span', { class: 'place', 'data-line': place[0] }, `line ${place[0]}`));
    if (label) now.append(html('b', {}, label));
    else if (place) now.append(html('code', {}, splitLine(source, place, place[0])[1]));
    if (remark) now.append(html('span', {}, remark));
    if (fallen) {
      const change = ` falls from ${fallen.values[at - 1]} to ${fallen.values[at]}`;
      now.append(html('span', {}, html('code', {}, fallen.name), change));
    }
  });
  return now;
}

/** @param {Clock} clock */
function drawControls(clock) {
  /** @type {(text: string, title: string, target: () => number) => HTMLElement} */
  const button = (text, title, target) => {
    const element = html('button', { title, 'aria-label': title }, text);
    element.addEventListener('click', () => clock.go(target()));
    return element;
  };
  const slider = document.createElement('input');
  fill(slider, { type: 'range', max: clock.count - 1, 'aria-label': 'Step' }, []);
  slider.addEventListener('input', () => clock.go(slider.valueAsNumber));
  const counter = html('span');
  clock.watchers.push((at) => {
    slider.valueAsNumber = at;
    counter.textContent = `step ${at} of ${clock.count - 1}`;
  });
  return html('div', { class: 'controls' },
    button('⇤', 'First step (Home)', () => 0),
    button('←', 'Previous step (left arrow)', () => clock.at - 1),
    button('→', 'Next step (right arrow)', () => clock.at + 1),
    button('⇥', 'Last step (End)', () => clock.count - 1),
    slider, counter);
}

/** @param {Run} run @param {Source} source @param {Clock} clock */
function drawRun(run, source, clock) {
  const stage = html('div', { class: 'stage' }, drawLanes(run, clock));
  if (source.places.length) stage.append(drawSource(run, source, clock));
  return html('figure', { class: 'run', tabindex: -1 },
    html('h3', {}, run.title), html('p', { class: 'caption' }, run.caption),
    drawControls(clock), drawNow(run, source, clock), stage);
}
