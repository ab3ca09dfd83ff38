// Blip's time helpers, in the flow's zone.
globalThis.time = (() => {
  const usual = "yyyy-MM-dd'T'HH:mm:ss.fffffffK", field = /'[^']*'|yyyy|yy|MM|dd|HH|mm|ss|f+|K|zzz/g;
  const places = { yyyy: [0, 4], yy: [2, 4], MM: [5, 7], dd: [8, 10], HH: [11, 13], mm: [14, 16], ss: [17, 19] };
  const zone = $now.endsWith("Z") ? "+00:00" : $now.slice(-6), offset = -Date.parse("1970-01-01T00:00:00" + zone);
  const local = (date) => new Date(date.getTime() + offset).toISOString();
  function dateToString(date, options) {
    const iso = local(date);
    return (options?.format || usual).replace(field, (name) =>
      name[0] === "'" ? name.slice(1, -1) : name[0] === "f" ? (iso.slice(20, 23) + "0000").slice(0, name.length) : places[name] ? iso.slice(...places[name]) : zone);
  }
  function parseDate(text, options) {
    const given = { yyyy: $now.slice(0, 4), MM: "01", dd: "01", HH: "00", mm: "00", ss: "00" }, names = [];
    let iso = text.replace(/^(\d\d)\/(\d\d)\/(\d{4})/, "$3-$1-$2").replace(/^([\d-]{10})$/, "$1T00:00").replace(/^([\d-]{10}) /, "$1T");
    if (options?.format) {
      const pattern = options.format.replace(/[.+()[\]]/g, "\\$&").replace(field, (name) =>
        name[0] === "'" ? name.slice(1, -1) : (names.push(name), /K|z/.test(name) ? "(Z|[+-]\\d\\d:\\d\\d|)" : `(\\d{${name.length}})`));
      const found = new RegExp(`^${pattern}$`).exec(text);
      names.forEach((name, i) => (given[name] = found?.[i + 1] ?? "?"));
      iso = `${given.yy ? "20" + given.yy : given.yyyy}-${given.MM}-${given.dd}T${given.HH}:${given.mm}:${given.ss}${given.K ?? given.zzz ?? ""}`;
    }
    const date = new Date(/(Z|:\d\d(\.\d+)?[+-]\d\d:\d\d)$/.test(iso) ? iso : iso + zone), day = iso.slice(0, 10);
    if (isNaN(date) || new Date(day).toISOString().slice(0, 10) !== day) throw new Error("Invalid date format");
    return date;
  }
  return { dateToString, parseDate, sleep() {} };
})();
