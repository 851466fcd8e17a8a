/** @import { Brush } from '../core/messages.js' */
/** @import { Geometry } from './geometry.js' */
import { joinClasses, svg } from '../ui/dom.js';

/**
 * A line through squares: an arrow, or a walk with a dot on each step. One square alone is a ring.
 * @typedef {object} Shape
 * @property {string[]} squares
 * @property {'walk' | 'trail' | 'escape' | 'best' | 'other' | 'drawn' | 'begun'} kind
 * @property {Brush} [brush] the colour of a user's annotation
 */

const HEAD_LENGTH = 0.38;
const HEAD_WIDTH = 0.24;
const TAIL_GAP = 0.32;

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} distance
 */
function movePointTowards([x, y], [toX, toY], distance) {
  const length = Math.hypot(toX - x, toY - y);
  return [x + ((toX - x) * distance) / length, y + ((toY - y) * distance) / length];
}

/** @param {number[][]} points */
function renderArrow(points) {
  const tip = points[points.length - 1];
  const base = movePointTowards(tip, points[points.length - 2], HEAD_LENGTH);
  const [offsetX, offsetY] = [base[1] - tip[1], tip[0] - base[0]].map((part) => (part * HEAD_WIDTH) / HEAD_LENGTH);
  const corners = [tip, [base[0] + offsetX, base[1] + offsetY], [base[0] - offsetX, base[1] - offsetY]];
  const shaft = [movePointTowards(points[0], points[1], TAIL_GAP), ...points.slice(1, -1), base];
  return [svg('polyline', { points: shaft.join(' ') }), svg('polygon', { points: corners.join(' ') })];
}

/** @param {number[][]} points */
function renderTrail(points) {
  const last = points.length - 1;
  const line = [
    movePointTowards(points[0], points[1], TAIL_GAP),
    ...points.slice(1, last),
    movePointTowards(points[last], points[last - 1], TAIL_GAP),
  ];
  return [svg('polyline', { points: line.join(' ') }), ...renderStepDots(points)];
}

/** @param {number[][]} points */
function renderStepDots(points) {
  return points.slice(1, -1).map(([cx, cy]) => svg('circle', { cx, cy, r: 0.1 }));
}

/**
 * The unit of length is one square.
 * @param {Shape} shape
 * @param {Geometry} geometry
 */
export function renderShape({ squares, kind, brush }, geometry) {
  const points = squares.map((square) => geometry.getCell(square)).map(({ column, row }) => [column + 0.5, row + 0.5]);
  const group = svg('g', { class: joinClasses('shape', kind, brush), 'data-squares': squares.join(' ') });
  if (points.length === 1) group.append(svg('circle.ring', { cx: points[0][0], cy: points[0][1], r: 0.45 }));
  else if (kind === 'trail') group.append(...renderTrail(points));
  else group.append(...renderArrow(points), ...(kind === 'walk' ? renderStepDots(points) : []));
  return group;
}
