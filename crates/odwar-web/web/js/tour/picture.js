/** @import { TourPath } from '../core/messages.js' */
/** @import { TourBoard } from './board.js' */
import { core } from '../core/index.js';
import { t } from '../i18n/index.js';
import { settings, updateSettings } from '../settings.js';
import { renderButton, renderSwitch } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { downloadFile } from '../ui/files.js';

/**
 * The switch for a path's numbers, and the button that saves its picture.
 * @param {() => TourBoard} getBoard
 * @param {() => TourPath} getPath
 */
export function renderPictureControls(getBoard, getPath) {
  /** @param {boolean} tourNumbers */
  const change = (tourNumbers) => {
    updateSettings({ tourNumbers });
    getBoard().setNumbers(tourNumbers);
  };
  const save = async () => {
    const svgText = await core.call('tour-diagram', { path: getPath(), numbers: settings.tourNumbers });
    downloadFile('knights-tour.svg', new Blob([svgText], { type: 'image/svg+xml' }));
  };
  return h(
    'div.row.spread',
    renderSwitch(t('tour.numbers'), settings.tourNumbers, change),
    renderButton(t('share.svg'), save, { icon: 'download', variant: 'small' }),
  );
}
