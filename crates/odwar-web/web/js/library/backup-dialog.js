import { formatList, t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { countUnreadableDesigns } from '../rules/designs.js';
import { renderButton, renderNote } from '../ui/controls.js';
import { showDialog } from '../ui/dialog.js';
import { h, updateChildren } from '../ui/dom.js';
import { downloadFile } from '../ui/files.js';
import { createBackup, readBackup, restoreBackup } from './backup.js';

const MAX_LISTED_GAMES = 10;
const PROGRESS_INTERVAL = 50;

/** @param {Awaited<ReturnType<typeof restoreBackup>>} report */
function renderRestoreReport(report) {
  const { games, designs, comparisons, hasProgress, hasSettings, damagedGames, damagedOthers, errors } = report;
  const changes = [
    games.added > 0 && renderNote(t('import.added', { count: games.added }), 'good'),
    games.updated > 0 && renderNote(t('backup.updated', { count: games.updated }), 'good'),
    games.duplicated > 0 && renderNote(t('backup.doubled', { count: games.duplicated }), 'warning'),
    designs > 0 && renderNote(t('backup.designs', { count: designs }), 'good'),
    comparisons?.restored && renderNote(t('backup.comparisons', { count: comparisons.restored }), 'good'),
    hasProgress && renderNote(t('backup.progress'), 'good'),
    hasSettings && renderNote(t('backup.settings'), 'good'),
  ].filter((element) => element instanceof Element);
  const numbers = formatList(damagedGames.slice(0, MAX_LISTED_GAMES).map(String));
  const errorTexts = [
    damagedGames.length > 0 && t('backup.damaged-games', { count: damagedGames.length, numbers }),
    damagedOthers > 0 && t('backup.damaged-others', { count: damagedOthers }),
    comparisons?.damaged && t('backup.damaged-comparisons', { count: comparisons.damaged }),
    comparisons?.conflict && t('backup.conflicting-comparisons', { count: comparisons.conflict }),
    ...errors.map(describeError),
  ].filter((text) => typeof text === 'string');
  if (!changes.length && !errorTexts.length) return renderNote(t('backup.nothing-new'));
  return [
    changes,
    games.known > 0 && renderNote(t('backup.known', { count: games.known })),
    errorTexts.map((text) => renderNote(text, 'danger')),
  ];
}

/** @param {HTMLElement} output */
async function saveBackup(output) {
  const unreadable = countUnreadableDesigns();
  const omissions = unreadable ? [t('backup.damaged-others', { count: unreadable })] : [];
  const backup = await createBackup((error) => omissions.push(describeError(error)));
  const name = `odwar-backup-${new Date(backup.made).toLocaleDateString('sv')}.json`;
  downloadFile(name, new Blob([JSON.stringify(backup)], { type: 'application/json' }));
  updateChildren(
    output,
    renderNote(t('backup.saved', { name, count: backup.games.length }), 'good'),
    omissions.map((text) => renderNote(text, 'warning')),
  );
}

/**
 * @param {File} file
 * @param {HTMLElement} output
 */
async function restoreFile(file, output) {
  /** @param {number} count */
  const onChecked = (count) =>
    count % PROGRESS_INTERVAL || updateChildren(output, renderNote(t('import.progress', { count })));
  updateChildren(output);
  updateChildren(output, renderRestoreReport(await restoreBackup(await readBackup(file), onChecked)));
}

/** @param {() => unknown} onRestored */
export function showBackupDialog(onRestored) {
  const output = h('div.stack.tight', { role: 'status' });
  let queue = Promise.resolve();
  /**
   * Tasks run in sequence, so that a backup never contains a partial restore.
   * @param {() => Promise<unknown>} task
   */
  const enqueue = (task) =>
    (queue = queue.then(task).then(
      () => {},
      (error) => updateChildren(output, renderNote(describeError(error), 'danger')),
    ));
  const onchange = () => {
    const [file] = fileInput.files ?? [];
    // Allows the same file to be chosen again.
    fileInput.value = '';
    if (file) enqueue(() => restoreFile(file, output).then(onRestored));
  };
  const fileInput = h('input', { type: 'file', hidden: true, onchange });
  return showDialog(t('backup.title'), () => [
    h('p', t('backup.about')),
    renderButton(t('backup.save'), () => enqueue(() => saveBackup(output)), { icon: 'download', variant: 'primary' }),
    h('p', t('backup.about-restoring')),
    renderButton(t('backup.restore'), () => fileInput.click(), { icon: 'upload' }),
    fileInput,
    output,
  ]);
}
