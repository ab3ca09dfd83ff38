export const en = {
  "list": {
    "title": "Templates",
    "about": "After 24 hours of silence, WhatsApp delivers only messages that Meta has approved.",
    "sync": "Sync",
    "synced_one": "Meta has {{count}} template.",
    "synced_other": "Meta has {{count}} templates.",
    "add": "New template",
    "channel": "Channel",
    "search": "Search by name or text",
    "status": "Status",
    "anyStatus": "Any status",
    "empty": "No templates yet",
    "emptyHint": "Sync to fetch those that Meta has, or write a new one.",
    "noMatch": "No template matches",
    "more": "Show more",
    "close": "Close",
    "noChannel": "No WhatsApp number yet",
    "noChannelHint": "Templates belong to a number. An admin connects one in the settings.",
    "connect": "Connect a number",
    "moving": "Meta will move it to {{category}}",
    "reason": "Meta's reason: {{reason}}",
    "copy": "Start from a copy",
    "delete": "Delete",
    "deleteQuestion": "Delete {{name}}?",
    "deleteHint": "It is deleted at Meta, in this language. Flows, campaigns and notices that use it can no longer send it.",
    "deleted": "Template deleted."
  },
  "editor": {
    "title": "New template",
    "about": "It is checked against Meta's rules as you write. Meta then reviews it.",
    "name": "Name",
    "nameHint": "Customers do not see it.",
    "category": "Category",
    "marketingHint": "Offers, news and invitations.",
    "utilityHint": "About an order or appointment, with no offer.",
    "language": "Language",
    "mend": "Not submitted. Mend the fields marked in red.",
    "cancel": "Cancel",
    "submit": "Submit for review",
    "submitted": "Submitted to Meta."
  },
  "content": {
    "title": "Message",
    "header": "Header",
    "headerText": "Text of the header",
    "file": "Example file",
    "fileHint": "It is for Meta's review. Each send gives its own file.",
    "chooseFile": "Choose a file",
    "body": "Body",
    "bodyHint": "*bold*, _italic_, and variables for what changes from person to person.",
    "addVariable": "Add a variable",
    "example": "Example of {{name}}",
    "footer": "Footer (optional)"
  },
  "buttons": {
    "title": "Buttons",
    "add": "Add a button",
    "none": "Buttons let people answer with one tap.",
    "remove": "Remove the button",
    "url": "Address",
    "urlExample": "Example of its variable",
    "phone": "Phone, with country code",
    "code": "Example of the code to copy"
  },
  "phone": {
    "title": "Preview",
    "empty": "Your message appears here.",
    "more": "See all options"
  },
  "templateWords": {
    "status": {
      "APPROVED": "Approved",
      "PENDING": "In review",
      "IN_APPEAL": "In appeal",
      "REJECTED": "Rejected",
      "PAUSED": "Paused",
      "DISABLED": "Disabled",
      "ARCHIVED": "Archived",
      "UNKNOWN": "Not synced"
    },
    "category": {
      "MARKETING": "Marketing",
      "UTILITY": "Utility",
      "AUTHENTICATION": "Authentication"
    },
    "quality": {
      "GREEN": "High quality",
      "YELLOW": "Medium quality",
      "RED": "Low quality"
    },
    "format": {
      "NONE": "None",
      "TEXT": "Text",
      "IMAGE": "Image",
      "VIDEO": "Video",
      "DOCUMENT": "Document",
      "LOCATION": "Location"
    },
    "button": {
      "QUICK_REPLY": "Quick reply",
      "URL": "Link",
      "PHONE_NUMBER": "Call",
      "COPY_CODE": "Copy code"
    }
  },
  "templateRules": {
    "name": "Use only letters without accents, digits and _.",
    "taken": "A template has this name and language already.",
    "required": "Fill this in.",
    "length": "This is longer than Meta allows.",
    "example": "Meta needs an example.",
    "file": "Meta needs an example file.",
    "footer-variable": "A footer takes no variable.",
    "header-variables": "A header takes one variable at most.",
    "edge-variable": "The text cannot begin or end with a variable.",
    "touching-variables": "Put some text between two variables.",
    "braces": "A variable needs two braces on each side.",
    "variable-name": "Variables are all numbers, or all names in lower case with no spaces or accents.",
    "variable-sequence": "Number the variables from 1, with no gap.",
    "button-count": "A template has up to 10 buttons.",
    "button-limit": "A template has up to two links, one call and one code.",
    "button-order": "Quick replies must stand together.",
    "url": "Begin with https://.",
    "url-variable": "An address takes one variable, at its end."
  },
  "problems": {
    "example-type": "Choose a JPEG, PNG, MP4 or PDF file.",
    "example-size": "An image may have 5 MB, and a video or PDF 16 MB."
  }
} as const;
