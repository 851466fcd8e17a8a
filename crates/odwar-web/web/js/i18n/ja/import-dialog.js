/** The Import dialog's choices of encoding, rules and host. */
export const importDialog = {
  'import.choose-encoding': 'このファイルは UTF-8 ではありません。文字が正しく見える文字コードを選んでください。',
  'import.encoding-used': '{encoding} として読み込みました。',
  'import.change-encoding': '別の文字コードを選ぶ',
  'import.retry': '{count}局を {rules} で読み込む',
  'import.other-host': 'このオンライン対局は別のホストにあります。',
  'import.open-on-host': '{host} で開く',
};
