// The states of a loop with two variables.

const SIDE = 360;
const INSET = 10;
const POINT = { inside: 1, stuck: 2, recurs: 4 };

/** @param {number} part */
const across = (part) => INSET + part * (SIDE - 2 * INSET);
/** @param {number} part */
const down = (part) => SIDE - across(part);
/** @param {Point | null} point @returns {number[] | null} */
const pixels = (point) =>
  point && point[0] !== null && point[1] !== null ? [across(point[0]), down(point[1])] : null;
/** @param {number} index */
const pathClass = (index) => `path path-${index % 5}`;

/** @param {string} name @param {Point[]} corners */
const drawRegion = (name, corners) =>
  svg('path', { class: name, d: corners.length ? `M${corners.map(pixels).join('L')}Z` : '' });

/** @param {number} kind @param {number} cx @param {number} cy @param {number} radius */
function drawPoint(kind, cx, cy, radius) {
  const names = Object.entries(POINT).flatMap(([name, bit]) => (kind & bit ? [name] : []));
  return svg('circle', { class: `point ${names.join(' ')}`, cx, cy, r: kind ? radius : 1.2 });
}

/** @param {View} view @param {Run | undefined} run @param {Clock | undefined} clock */
function drawTrail(view, run, clock) {
  const trail = svg('g');
  if (!run || !clock) return trail;
  const stops = view.run.map(pixels);
  stops.forEach((stop, i) => {
    const last = stops[i - 1];
    if (!stop) return;
    trail.append(svg('circle', { class: 'stop', cx: stop[0], cy: stop[1], r: 3 }));
    if (!last || `${last}` === `${stop}`) return;
    const dashes = run.moments[i].gap ? '2 4' : 'none';
    const angle = (Math.atan2(stop[1] - last[1], stop[0] - last[0]) * 180) / Math.PI;
    const transform = `translate(${stop}) rotate(${angle})`;
    const d = `M${last}L${stop}`;
    trail.append(svg('path', { class: 'trail', d, 'stroke-dasharray': dashes }));
    trail.append(svg('path', { class: 'stop', d: 'M-2 0l-8 -3.5v7z', transform }));
  });
  const here = svg('circle', { class: 'here' });
  clock.watchers.push((at) => {
    const [cx, cy] = stops[at] ?? [0, 0];
    fill(here, { cx, cy, r: stops[at] ? 6 : 0 }, []);
  });
  return fill(trail, {}, [here]);
}

/** @param {Plane} plane @param {View} view @param {SVGElement} trail */
function drawView(plane, view, trail) {
  const left = 68;
  const top = 24;
  const area = svg('svg', { x: left, y: top, width: SIDE, height: SIDE });
  const viewBox = `0 0 ${left + SIDE + 12} ${top + SIDE + 42}`;
  const picture = svg('svg', { class: 'plane', viewBox, role: 'img', 'aria-label': 'The states' });
  /** @type {(text: string, x: number, y: number, anchor: string) => SVGElement} */
  const tick = (text, x, y, anchor) =>
    svg('text', { x, y, 'text-anchor': anchor }, brief(text), svg('title', {}, text));
  const isCrowded = view.ticks[0].some(([, text]) => text.length > 4);
  view.ticks[0].forEach(([part, text], i) => {
    if (text === '0') area.append(svg('path', { class: 'axis', d: `M${across(part)} 0v${SIDE}` }));
    if (!isCrowded || i % 3 === 1)
      picture.append(tick(text, left + across(part), top + SIDE + 15, 'middle'));
  });
  for (const [part, text] of view.ticks[1]) {
    if (text === '0') area.append(svg('path', { class: 'axis', d: `M0 ${down(part)}h${SIDE}` }));
    picture.append(tick(text, left - 6, top + down(part) + 4, 'end'));
  }
  view.guards.forEach((guard, i) => area.append(svg('g', { class: pathClass(i), 'data-path': i },
    drawRegion('guard', guard), drawRegion('hull', view.hulls[i]))));
  area.append(...view.recurrent.map((part) => drawRegion('recurrent', part)));
  view.grid?.forEach((row, y, rows) => row.forEach((kind, x) => {
    const radius = Math.max(row.length, rows.length) > 22 ? 2 : 2.8;
    area.append(drawPoint(kind, across(x / (row.length - 1)), down(y / (rows.length - 1)), radius));
  }));
  area.append(trail);
  return fill(picture, {}, [area,
    svg('rect', { class: 'frame', x: left, y: top, width: SIDE, height: SIDE }),
    svg('text', { class: 'name', x: left + SIDE, y: top + SIDE + 34, 'text-anchor': 'end' },
      `${plane.x} →`),
    svg('text', { class: 'name', x: left, y: 15 }, `↑ ${plane.y}`)]);
}

/** Pointing at a path's entry dims the other paths.
 * @param {Plane} plane @param {HTMLElement} stage @param {boolean} hasRun */
function drawLegend(plane, stage, hasRun) {
  const legend = html('ul', { class: 'legend' });
  /** @type {(sign: SVGElement, ...words: (Node | string)[]) => HTMLElement} */
  const entry = (sign, ...words) => legend.appendChild(
    html('li', {}, svg('svg', { width: 24, height: 16 }, sign), html('span', {}, ...words)));
  /** @param {string} name */
  const box = (name) => svg('rect', { class: name, x: 2, y: 2, width: 20, height: 12 });
  /** @param {number} chosen */
  const single = (chosen) => {
    for (const group of stage.querySelectorAll('[data-path]')) {
      const isChosen = group.getAttribute('data-path') === `${chosen}`;
      group.classList.toggle('muted', chosen >= 0 && !isChosen);
    }
  };
  plane.paths.forEach(({ number, guard, hull }, i) => {
    const sign = box(`guard ${pathClass(i)}`);
    const items = [entry(sign, `Guard of path ${number}: `, html('code', {}, guard))];
    if (hull) {
      const isSame = `${guard.split(', ').sort()}` === `${hull.split(', ').sort()}`;
      items.push(entry(svg('path', { class: `hull ${pathClass(i)}`, d: 'M3 8h20' }),
        'Its integer hull: ', isSame ? 'the same' : html('code', {}, hull)));
    }
    for (const item of items) {
      item.addEventListener('pointerenter', () => single(i));
      item.addEventListener('pointerleave', () => single(-1));
    }
  });
  if (plane.hidden) entry(svg('g'), `${plane.hidden} more paths are not drawn.`);
  const kinds = plane.views.flatMap((view) => view.grid?.flat() ?? []);
  if (plane.recurrent) {
    const hasRegion = plane.views[0].recurrent.length > 0;
    entry(hasRegion ? box('recurrent') : drawPoint(POINT.recurs, 12, 8, 3),
      'Recurrent set: ', html('code', {}, plane.recurrent));
  }
  if (kinds.includes(POINT.inside))
    entry(drawPoint(POINT.inside, 12, 8, 3), 'An integer point of a guard');
  if (kinds.some((kind) => kind & POINT.stuck))
    entry(drawPoint(POINT.stuck, 12, 8, 3), 'One whose next states all have fractions');
  if (hasRun)
    entry(svg('circle', { class: 'here', cx: 12, cy: 8, r: 6 }), 'The run, at the chosen step');
  return legend;
}

/** @param {Plane} plane @param {Run | undefined} run @param {Clock | undefined} clock */
function drawPlane(plane, run, clock) {
  const stage = html('div', { class: 'stage' },
    ...plane.views.map((view) => drawView(plane, view, drawTrail(view, run, clock))));
  stage.append(drawLegend(plane, stage, run !== undefined));
  const closeUp = plane.views.length > 1 ? ' The second view is a close-up.' : '';
  return html('figure', { tabindex: -1 }, html('h3', {}, 'The states'),
    html('p', { class: 'caption' }, `A path can run only from a state in its guard.${closeUp}`),
    stage);
}
