export const en = {
  common: { retry: "Try again", cancel: "Cancel", close: "Close", loading: "Loading", confirm: "Confirm" },
  roles: { admin: "Admin", supervisor: "Supervisor", attendant: "Attendant" },
  presence: { online: "Online", break: "On a break", offline: "Offline" },
  channels: { whatsapp: "WhatsApp", instagram: "Instagram", webchat: "Web chat" },
  failures: {
    title: "This could not be loaded",
    unexpected: "Something went wrong. Try again.",
    unreachable: "The server did not answer. Check your connection.",
    unavailable: "The server is having trouble. Try again in a moment.",
    missing: "This no longer exists, or you do not have access to it.",
    tooLarge: "This is too large to send.",
  },
  problems: {
    "bad-login": "Wrong email or password.",
    throttled: "Too many attempts. Wait a few minutes and try again.",
    "bad-link": "This link has been used or has expired.",
    "weak-password": "Choose a longer password, or one that is harder to guess.",
    "email-taken": "Another user has this email.",
    "last-admin": "There must be at least one active admin.",
    forbidden: "Your role does not allow this.",
    "unknown-break": "This break no longer exists.",
  },
} as const;
