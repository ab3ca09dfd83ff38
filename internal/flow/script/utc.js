// Makes UTC the local time, so that no result depends on the machine's zone.
Date = ((Native) => {
  const proto = Native.prototype;
  for (const unit of ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"]) {
    proto["get" + unit] = proto["getUTC" + unit];
    proto["set" + unit] = proto["setUTC" + unit];
  }
  proto.getDay = proto.getUTCDay;
  proto.getTimezoneOffset = () => 0;
  proto.toString = proto.toLocaleString = proto.toUTCString;
  proto.toDateString = proto.toLocaleDateString = function () { return this.toUTCString().slice(0, 16); };
  proto.toTimeString = proto.toLocaleTimeString = function () { return this.toUTCString().slice(17); };

  const nativeParse = Native.parse;
  Native.parse = (text) => {
    text = String(text).trim();
    // Not /i: to compile a dot with that flag, the engine folds the case of every character in Unicode.
    if (/^\d{4}-\d\d-\d\d$|(\dZ|GMT|UTC?|[ECMP][SD]T|(:\d\d(\.\d+)?|GMT|UTC) ?[+-]\d\d:?\d\d)( \(.*\))?$/.test(text.toUpperCase())) {
      return nativeParse(text);
    }
    return nativeParse(text + (/\dT\d/.test(text) ? "Z" : " GMT"));
  };
  return proto.constructor = new Proxy(Native, {
    apply: () => new Native().toString(),
    construct: (_, args) => {
      if (args.length > 1) return new Native(Native.UTC(...args));
      return typeof args[0] === "string" ? new Native(Native.parse(args[0])) : new Native(...args);
    },
  });
})(Date);
