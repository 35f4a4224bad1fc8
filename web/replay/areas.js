// Blasts and areas, from what area_frames.cc wrote.

const WIDEST_LABELLED_PIXELS = 260;

/**
 * @typedef {object} Area
 * @property {string} name
 * @property {string} kind
 * @property {string} caster
 * @property {string} hint
 * @property {number} [half_angle]
 * @property {number} [width]
 * @property {number} [speed]
 * @property {number[]} [offset]
 * @property {number[][]} [path]
 */
/** @typedef {{scale: number, place: (x: number, y: number) => number[]}} Camera */

/**
 * An outline that lies at the origin and faces up.
 * @param {Area} area
 * @param {number[]} pose
 * @param {number} scale Pixels to a centimetre.
 * @returns {string}
 */
function outlinePath(area, [, , , ...measures], scale) {
  const [radius, inner, length] = measures.map(measure => measure * scale);
  const circle = r => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
  if (area.kind === 'box') return `M${-area.width * scale / 2} 0v${-length}h${area.width * scale}v${length}z`;
  if (area.kind === 'capsule') {
    const arc = `a${radius} ${radius} 0 0 1`;
    return `M${-radius} 0v${-length}${arc} ${2 * radius} 0v${length}${arc} ${-2 * radius} 0z`;
  }
  if (area.kind !== 'cone' || area.half_angle === 180) return circle(radius) + (inner ? circle(inner) : '');
  const angle = area.half_angle * Math.PI / 180;
  const [x, y] = [radius * Math.sin(angle), -radius * Math.cos(angle)];
  return `M0 0L${-x} ${y}A${radius} ${radius} 0 ${area.half_angle > 90 ? 1 : 0} 1 ${x} ${y}z`;
}

/**
 * @param {Camera} camera
 * @param {Area} area
 * @param {number[]} pose
 * @param {string} classes
 * @param {object} attributes
 * @returns {SVGElement}
 */
function drawOutline(camera, area, pose, classes, attributes = {}) {
  const [forward, right] = (area.offset || [0, 0]).map(measure => measure * camera.scale);
  const transform = `translate(${camera.place(pose[0], pose[1])}) rotate(${pose[2]}) translate(${right} ${-forward})`;
  return svg(`path.${classes}`, {d: outlinePath(area, pose, camera.scale), transform, ...attributes});
}

/**
 * Inside its edge, and clear of whoever stands at its centre.
 * @param {Camera} camera
 * @param {Area} area
 * @param {number[]} pose
 * @returns {number[]}
 */
function labelPlace(camera, area, [x, y, yaw, radius, inner, length]) {
  const [left, top] = camera.place(x, y);
  if (area.kind === 'ring') return [left, top - inner * camera.scale - 8];
  if (area.kind === 'circle') {
    const edge = radius * camera.scale;
    return [left, clamp(top - edge + (edge < 45 ? -5 : 16), BOSS_BAR_PIXELS + 28, Math.max(top, 0))];
  }
  const ahead = Math.min((length || radius) * camera.scale * 0.7, WIDEST_LABELLED_PIXELS);
  return [left + Math.sin(yaw * Math.PI / 180) * ahead, top - Math.cos(yaw * Math.PI / 180) * ahead];
}

/**
 * Where it will fly or travel.
 * @param {Camera} camera
 * @param {Area} area
 * @param {number[]} pose
 * @returns {SVGElement}
 */
function drawCourse(camera, area, [x, y, yaw]) {
  const ahead = [x + Math.cos(yaw * Math.PI / 180) * area.speed, y + Math.sin(yaw * Math.PI / 180) * area.speed];
  const points = (area.path || [[x, y], ahead]).map(point => camera.place(...point));
  return svg('polyline.course', {points: points.join(' ')});
}

/**
 * A telegraph fills up from its middle, and is full as it lands.
 * @param {Camera} camera
 * @param {ReplayFrames} replay
 * @param {number} time
 * @param {Area & {from: number, lands: number, now: number[]}} area
 * @returns {SVGElement}
 */
function drawArea(camera, replay, time, area) {
  const pose = area.now;
  const warns = time < area.lands;
  const share = clamp((time - area.from) / (area.lands - area.from), 0, 1);
  const [radius, inner, length] = pose.slice(3);
  const fuse = length ? [radius, 0, length * share] : [inner + (radius - inner) * share, inner, 0];
  const [x, y] = labelPlace(camera, area, pose);
  const task = ['stack', 'spread', 'soak'].includes(area.hint) ? ` · ${area.hint}` : '';
  const tone = replay.isPlayer(area.caster) ? 'friendly' : area.hint;
  return svg(`g.area.${warns ? 'telegraph' : 'zone'}.${tone}`, {},
             area.speed && drawCourse(camera, area, pose),
             drawOutline(camera, area, pose, 'rim'),
             warns && drawOutline(camera, area, [...pose.slice(0, 3), ...fuse], 'fuse'),
             svg('text', {x, y}, area.name + task +
                 (warns ? ` ${((area.lands - time) / TICKS_PER_SECOND).toFixed(1)}` : '')));
}
