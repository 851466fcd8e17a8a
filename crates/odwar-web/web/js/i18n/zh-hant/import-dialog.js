/** The Import dialog's choices of encoding, rules and host. */
export const importDialog = {
  'import.choose-encoding': '這個檔案不是 UTF-8。請選擇文字顯示正確的編碼。',
  'import.encoding-used': '檔案以 {encoding} 讀取。',
  'import.change-encoding': '改選其他編碼',
  'import.retry': '以 {rules} 匯入 {count} 局',
  'import.other-host': '這場線上對局在另一台主機上。',
  'import.open-on-host': '在 {host} 開啟',
};
