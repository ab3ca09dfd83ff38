// The script ran in the bot's time zone, so its Date is in the flow's.
Date = ((UTC) => {
  const offset = $now.endsWith("Z") ? 0 : -UTC.parse("1970-01-01T00:00:00" + $now.slice(-6)), proto = UTC.prototype;
  const shifted = (date) => new UTC(date.getTime() + offset);
  for (const unit of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes"]) {
    proto["get" + unit] = function () { return shifted(this)["getUTC" + unit](); };
    proto["set" + unit] = function (...values) { return this.setTime(shifted(this)["setUTC" + unit](...values) - offset); };
  }
  proto.getTimezoneOffset = () => -offset / 60000;
  const isLocal = (args) => args.length > 1 || (typeof args[0] === "string" && !/^\d{4}-\d\d-\d\d$|Z$|GMT|UTC|:\d\d(\.\d+)?[+-]\d\d:?\d\d$/.test(args[0]));
  return new Proxy(UTC, { construct: (_, args) => new UTC(new UTC(...args).getTime() - (isLocal(args) ? offset : 0)) });
})(Date);
