/** @import { DiagramSource } from './diagram-export.js' */
import { t } from '../i18n/index.js';
import { renderButton } from '../ui/controls.js';

const importExporter = () => import('./diagram-export.js');

/**
 * @param {() => DiagramSource | Promise<DiagramSource>} getSource
 * @param {string} [variant]
 */
export function renderDiagramDialogButton(getSource, variant) {
  const openDialog = async () => (await importExporter()).showDiagramDialog(await getSource());
  return renderButton(t('diagram.make'), openDialog, { icon: 'picture', variant });
}

/**
 * Renders the SVG and PNG download buttons and the dialog's button.
 * @param {() => DiagramSource} getSource
 */
export function renderDiagramButtons(getSource) {
  /** @param {'svg' | 'png'} format */
  const renderSaveButton = (format) =>
    renderButton(t(`share.${format}`), async () => (await importExporter()).saveDiagram(getSource(), format), {
      icon: 'download',
    });
  return [renderSaveButton('svg'), renderSaveButton('png'), renderDiagramDialogButton(getSource)];
}
