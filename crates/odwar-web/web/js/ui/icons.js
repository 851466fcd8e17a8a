import { svg } from './dom.js';

const PATHS = {
  analyse: 'M4 4v16h16M7 15l4-5 3 3 5-7',
  arrow: 'M5 19L19 5m-9 0h9v9',
  back: 'M15 5l-7 7 7 7',
  book: 'M12 6c-2-1.5-5-2-8.5-1.5v14C7 18 10 18.5 12 20c2-1.5 5-2 8.5-1.5v-14C17 4 14 4.5 12 6zm0 0v14',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  clock: 'M12 3a9 9 0 100 18 9 9 0 000-18zm0 4v5l3.5 2',
  close: 'M6 6l12 12M18 6L6 18',
  comment: 'M4 5h16v11h-9l-4 4v-4H4z',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11m-5-4l5 5 5-5M4 20h16',
  draw: 'M5 9h14M5 15h14',
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  engine: 'M7 7h10v10H7zM10 3v4m4-4v4m-4 10v4m4-4v4M3 10h4m-4 4h4m10-4h4m-4 4h4',
  erase: 'M9 19l-5-5L14 4l7 7-8 8zm0 0h11M8.5 9.5l7 7',
  escape: 'M12 3l9 9-9 9-9-9z',
  first: 'M18 5l-7 7 7 7M7 5v14',
  flag: 'M6 21V4m0 1c4-2.5 8 2.5 13 0v9c-5 2.5-9-2.5-13 0',
  flask: 'M9 3h6m-5 0v6L4.5 19.5c-.3.8 0 1.5 1 1.5h13c1 0 1.3-.7 1-1.5L14 9V3M7 15h10',
  flip: 'M8 20V5M4 8.5L8 4.5l4 4M16 4v15m-4-3.5l4 4 4-4',
  forward: 'M9 5l7 7-7 7',
  hint: 'M9.5 21h5M9 17c0-3-3-3.5-3-8a6 6 0 0112 0c0 4.5-3 5-3 8z',
  info: 'M12 3a9 9 0 100 18 9 9 0 000-18zm0 8v5.5M12 7.5v.1',
  last: 'M6 5l7 7-7 7M17 5v14',
  library: 'M4 4h7v7H4zm9 0h7v7h-7zM4 13h7v7H4zm9 0h7v7h-7z',
  link: 'M10 14a4 4 0 005.7 0l3.6-3.6a4 4 0 00-5.7-5.7L12.3 6M14 10a4 4 0 00-5.7 0l-3.6 3.6a4 4 0 005.7 5.7l1.3-1.3',
  live: 'M12 10.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM8 8a5.7 5.7 0 000 8m8-8a5.7 5.7 0 010 8M5 5a10 10 0 000 14M19 5a10 10 0 010 14',
  more: 'M4 7h16M4 12h16M4 17h16',
  move: 'M6 3l13 9-6 1.5L10 20z',
  pause: 'M8 5v14M16 5v14',
  people: 'M9 5a3.2 3.2 0 100 6.4A3.2 3.2 0 009 5zM3 20c0-7 12-7 12 0m.5-14.8a3.2 3.2 0 010 6M18 15.2c2 .8 3 2.4 3 4.8',
  picture: 'M4 4h16v16H4zm0 12l5-5 6 6m-2-2l3-3 4 4M15.5 8v.1',
  play: 'M7 4.5v15L19.5 12z',
  plus: 'M12 5v14M5 12h14',
  print: 'M7 8V4h10v4M7 17H4V8h16v9h-3M7 13h10v7H7z',
  promote: 'M12 20V8m-5 4.5l5-5 5 5M5 4h14',
  settings: 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5',
  share: 'M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8',
  tour: 'M5 16.5L8.5 5 20 9l-9 4.5 6.5 6.5M5 16.5a2 2 0 100 4 2 2 0 000-4z',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  undo: 'M8 4L3.5 8.5 8 13M4 8.5h10.5a5.5 5.5 0 010 11H9',
  upload: 'M12 16V5M7 9l5-5 5 5M4 20h16',
  warning: 'M12 4l9.5 16h-19zm0 6v4.5m0 2.7v.1',
  watch: 'M2.5 12c4-8 15-8 19 0-4 8-15 8-19 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z',
  wrench: 'M14.5 3.5a5.5 5.5 0 00-5 7.5L3.5 17 7 20.5l6-6a5.5 5.5 0 007.5-5L17 11l-4-4z',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function renderIcon(name) {
  return svg('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d: PATHS[name] }));
}
