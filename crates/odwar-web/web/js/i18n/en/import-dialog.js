/** The Import dialog's choices of encoding, rules and host. */
export const importDialog = {
  'import.choose-encoding': 'This file is not in UTF-8. Choose the encoding in which its text looks right.',
  'import.encoding-used': 'The file was read as {encoding}.',
  'import.change-encoding': 'Choose another encoding',
  'import.retry': 'Import {count} game under {rules}|Import {count} games under {rules}',
  'import.other-host': 'This live game is on another host.',
  'import.open-on-host': 'Open it on {host}',
};
