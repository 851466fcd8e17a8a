export const fetchPublishedReport = async (app) =>
  (await app.page.request.get(`${app.server.url}lab/report.json`)).json();

export const formatPercent = (share) => `${(share * 100).toFixed(0)}%`;
