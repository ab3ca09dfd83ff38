// Written by `npm run api`. Do not edit.

export interface paths {
    "/agent-turns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List agents' turns, newest first */
        get: operations["listAgentTurns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/agent-turns/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a turn's prompt, calls and results */
        get: operations["getAgentTurn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ai": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read what models can do here */
        get: operations["getAI"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ai/playground": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run one turn of an agent, saved or not, with no customer */
        post: operations["tryAgent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/alerts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the troubles that need a person, newest first */
        get: operations["listAlerts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/alerts/destinations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Say in which ways alerts leave the installation */
        get: operations["getAlertDestinations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/alerts/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a test alert to each destination, and say how that went */
        post: operations["sendTestAlert"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/alerts/{id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close an alert; it opens again if its cause is met again */
        post: operations["resolveAlert"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List keys, by name */
        get: operations["listAPIKeys"];
        put?: never;
        /** Make a key, and show it this once */
        post: operations["createAPIKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api-keys/scopes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the scopes that a key can have */
        get: operations["listScopes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api-keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Make a key stop working at once */
        delete: operations["revokeAPIKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List who changed what, and who logged in, newest first */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Log in with the token of the link that `flowai dev` prints */
        post: operations["logInByLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Log in with a password */
        post: operations["logIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/logout": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End this session, and go offline */
        post: operations["logOut"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/setup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make the first admin with the set-up link's token, and log in */
        post: operations["setUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ask whether the first admin has still to be made */
        get: operations["getAuthStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List campaigns, newest first */
        get: operations["listCampaigns"];
        put?: never;
        /** Create a draft */
        post: operations["createCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/flows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Name the flows that a reply can open */
        get: operations["listCampaignFlows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a campaign and its funnel */
        get: operations["getCampaign"];
        /** Replace the settings of a draft or a paused campaign */
        put: operations["replaceCampaign"];
        post?: never;
        /** Delete a draft */
        delete: operations["deleteCampaign"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop a campaign for good */
        post: operations["cancelCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pause a campaign, or make a scheduled one a draft again */
        post: operations["pauseCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fill a template for the first recipient */
        post: operations["previewCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/recipients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List recipients, in the order of sending */
        get: operations["listRecipients"];
        put?: never;
        /** Add the people of a CSV or XLSX file to a draft */
        post: operations["importRecipients"];
        /** Remove all of a draft's recipients */
        delete: operations["clearRecipients"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/recipients.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the recipients with their results */
        get: operations["downloadRecipients"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume a paused campaign */
        post: operations["resumeCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send again to those whose failure may pass */
        post: operations["retryCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/segment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add a segment's present members to a draft */
        post: operations["addSegment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start a draft, now or at its startAt */
        post: operations["startCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/campaigns/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send the first recipient's message to another phone */
        post: operations["testCampaign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/canned-replies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List canned replies, by name */
        get: operations["listCannedReplies"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List channels, by name */
        get: operations["listChannels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask Meta about a channel's token and ids */
        post: operations["checkChannel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/form-key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell whether a channel has a key for WhatsApp Flows */
        get: operations["getFormSetup"];
        put?: never;
        /** Make a key for WhatsApp Flows, and register it with Meta */
        post: operations["registerFormKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/templates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the templates of a channel's business account */
        get: operations["listTemplates"];
        put?: never;
        /** Submit a template for Meta's review */
        post: operations["createTemplate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/templates/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** List the rules of Meta's that a draft breaks */
        post: operations["checkTemplate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/templates/examples": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give Meta the example file of a media header */
        post: operations["uploadTemplateExample"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/templates/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Read the templates from Meta again */
        post: operations["syncTemplates"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/channels/{name}/templates/{template}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete a template at Meta */
        delete: operations["deleteTemplate"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List chats, the latest to be active first */
        get: operations["listChats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a chat */
        get: operations["getChat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a chat's messages */
        get: operations["listMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats/{id}/messages/{messageId}/timeline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell what led to a message, and what came of it */
        get: operations["getTimeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats/{id}/takeover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a conversation from the bot */
        post: operations["takeOverChat"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats/{id}/ticket-events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the notes and changes of a chat's tickets, newest first */
        get: operations["listTicketEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chats/{id}/turns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what flows did in a chat, oldest first */
        get: operations["listTurns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/comment-activations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what comment rules did on Instagram, newest first */
        get: operations["listCommentActivations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/comment-rules/trial": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tell what a comment would set off, without doing it */
        post: operations["tryCommentRule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List contacts, newest first */
        get: operations["listContacts"];
        put?: never;
        /** Add a contact */
        post: operations["createContact"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/count": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the contacts of a filter or a segment */
        get: operations["countContacts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download contacts as CSV */
        get: operations["exportContacts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add the people of a CSV or XLSX list to the contacts */
        post: operations["importContacts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/imports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Follow an import of contacts */
        get: operations["getContactImport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/vocabulary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the tags and the names of fields in use */
        get: operations["getContactVocabulary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a contact */
        get: operations["getContact"];
        put?: never;
        post?: never;
        /** Erase all that is held on a person */
        delete: operations["erasePerson"];
        options?: never;
        head?: never;
        /** Change a contact's name, fields or tags */
        patch: operations["changeContact"];
        trace?: never;
    };
    "/contacts/{id}/consent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Record a contact's consent to marketing */
        put: operations["recordConsent"];
        post?: never;
        /** Withdraw a contact's consent */
        delete: operations["withdrawConsent"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Download all that is held on a person, as a ZIP */
        post: operations["exportPerson"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/{id}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Merge another contact into this one */
        post: operations["mergeContacts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/contacts/{id}/opt-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Stop marketing to a contact */
        put: operations["optOut"];
        post?: never;
        /** End a contact's opt-out, at their request */
        delete: operations["optIn"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what was given up, newest first */
        get: operations["listDeadLetters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count dead letters by stream and group */
        get: operations["countDeadLetters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters/discard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Delete many dead letters for good */
        post: operations["discardDeadLetters"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Try many dead letters again, oldest first */
        post: operations["replayDeadLetters"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a dead letter */
        get: operations["getDeadLetter"];
        put?: never;
        post?: never;
        /** Delete a dead letter for good */
        delete: operations["discardDeadLetter"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Try a dead letter again; a second call does nothing */
        post: operations["replayDeadLetter"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/desk": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the queues, attendants and breaks, as they stand */
        get: operations["getDesk"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/desk/attendants/{id}/presence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Go online, on a break or offline; a supervisor may set anybody's */
        put: operations["setPresence"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/desk/figures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read each queue's line, and its results since a time */
        get: operations["getDeskFigures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/desk/heartbeat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say that the caller's console is still open */
        post: operations["keepPresence"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tell the sessions that wait on a key that it has happened */
        post: operations["postEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Upload a file of up to 100 MB, as the body */
        post: operations["upload-file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Describe a file */
        get: operations["get-file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{id}/content": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a file, or a Range of it */
        get: operations["get-file-content"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List flows */
        get: operations["listFlows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/messages/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show a message as each type of channel would get it */
        post: operations["previewFlowMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a flow's current version */
        get: operations["getFlow"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Find the mistakes in a definition, and store nothing */
        post: operations["checkFlow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a flow's draft */
        get: operations["getDraft"];
        /** Save a draft, valid or not */
        put: operations["saveDraft"];
        post?: never;
        /** Discard the draft, and return it */
        delete: operations["discardDraft"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/publish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Publish the draft */
        post: operations["publishFlow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run the latest real conversations against a definition */
        post: operations["replayFlow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Publish an earlier version again, as a new one */
        post: operations["rollBackFlow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a flow's saved tests */
        get: operations["listFlowTests"];
        put?: never;
        /** Save a trial as a test */
        post: operations["saveFlowTest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/tests/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run a flow's saved tests against a definition */
        post: operations["runFlowTests"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/tests/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete a saved test */
        delete: operations["deleteFlowTest"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/trial": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Play a made-up customer's conversation with a definition */
        post: operations["tryFlow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a flow's versions, newest first */
        get: operations["listFlowVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/versions/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a version */
        get: operations["getFlowVersion"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/flows/{name}/yaml": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Write a definition as a YAML file, and store nothing */
        post: operations["writeFlowAsYAML"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/form-logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the exchanges and health events of WhatsApp Flows, newest first */
        get: operations["listFormLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/knowledge/{name}/documents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the documents of some Knowledge, by name */
        get: operations["listDocuments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/knowledge/{name}/documents/{filename}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Add or replace a document: a .txt, .md, .html or .pdf of up to 20 MiB, as the body */
        put: operations["putDocument"];
        post?: never;
        /** Delete an uploaded document */
        delete: operations["deleteDocument"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/knowledge/{name}/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search as an agent does, the best passage first */
        get: operations["searchKnowledge"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/lists/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say what a CSV or XLSX list holds, and keep nothing */
        post: operations["previewList"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/lists/rejections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give the rejected and duplicate rows of a list, as CSV */
        post: operations["listRejections"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/llm-usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Add up the calls to models by day, agent, purpose and model */
        get: operations["getLLMUsage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read who is logged in */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change the caller's password, which ends all their sessions and starts a new one */
        put: operations["changePassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List where the caller is logged in, newest first */
        get: operations["listMySessions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/sessions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End one of the caller's sessions */
        delete: operations["endMySession"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List notices, newest first */
        get: operations["list-notices"];
        put?: never;
        /** Send one template to one person */
        post: operations["send-notice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send failed or unanswered notices again */
        post: operations["retry-notices"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/notices/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a notice */
        get: operations["get-notice"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/privacy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the retention limits, and how many erasures are unfinished */
        get: operations["getPrivacy"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the business's time zone */
        get: operations["getReportSettings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/billing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on the delivered messages that Meta bills, by category */
        get: operations["getBillingReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/billing.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the delivered messages that Meta bills, by category */
        get: operations["downloadBillingReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/event": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on one event over time, and by a property */
        get: operations["getEventReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/event.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download one event over time, and by a property */
        get: operations["downloadEventReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on how often each event was recorded */
        get: operations["getEventsReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/events.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download how often each event was recorded */
        get: operations["downloadEventsReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/flows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List flows by their traffic */
        get: operations["getFlowsReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/resolution": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on conversations resolved by flows, agents and people */
        get: operations["getResolutionReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/resolution.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download conversations resolved by flows, agents and people */
        get: operations["downloadResolutionReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/service": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on tickets' waiting and response times and satisfaction */
        get: operations["getServiceReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/service.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download tickets' waiting and response times and satisfaction */
        get: operations["downloadServiceReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/tickets.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a row for each ticket, with its contact */
        get: operations["downloadTicketsReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/traffic": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on traffic and drop-off in a flow's blocks */
        get: operations["getTrafficReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/traffic.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download traffic and drop-off in a flow's blocks */
        get: operations["downloadTrafficReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/volume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Report on messages and conversations, by channel */
        get: operations["getVolumeReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/reports/volume.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download messages and conversations, by channel */
        get: operations["downloadVolumeReport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/resources/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Import exports of Blip or Typebot, under names that are free */
        post: operations["importFlows"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/resources/import-preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** See what exports of Blip or Typebot would become, and store nothing */
        post: operations["previewImport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/resources/{kind}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the resources of a kind, by name */
        get: operations["listResources"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/resources/{kind}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a resource */
        get: operations["getResource"];
        /** Create or replace a resource */
        put: operations["putResource"];
        post?: never;
        /** Delete a resource that nothing uses, and return it */
        delete: operations["deleteResource"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find contacts and messages */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/segments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List segments by name */
        get: operations["listSegments"];
        put?: never;
        /** Save a filter of contacts as a segment */
        post: operations["createSegment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/segments/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change a segment */
        put: operations["replaceSegment"];
        post?: never;
        /** Delete a segment, and none of its contacts */
        delete: operations["deleteSegment"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start a flow for a phone number */
        post: operations["startSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read where a conversation stands */
        get: operations["getSession"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{id}/jump": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move a conversation to a flow or block */
        post: operations["jumpSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{id}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End a session, so that the next message opens a new one */
        post: operations["resetSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{id}/return": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End a handoff, and let the flow go on */
        post: operations["returnSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{id}/variables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Assign variables */
        post: operations["setVariables"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/streams": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Show the processes, and every consumer group's rate, lag and pending entries */
        get: operations["getStreams"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tickets: the waiting in line order, any others newest first */
        get: operations["listTickets"];
        put?: never;
        /** Start a WhatsApp conversation with a template */
        post: operations["startTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/close": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close several tickets */
        post: operations["closeTickets"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the open tickets */
        get: operations["countTickets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/transfer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pass several tickets on */
        post: operations["transferTickets"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a ticket */
        get: operations["getTicket"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/close": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close a ticket, and give the conversation back to its flow */
        post: operations["closeTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/hold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Put a ticket aside until a time, or until the customer writes */
        post: operations["holdTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Write to the customer */
        post: operations["replyToTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/notes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add a private note */
        post: operations["addTicketNote"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mark a ticket as read */
        post: operations["readTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End a hold */
        post: operations["resumeTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/suggestion": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Have a model draft a reply; nothing is sent */
        post: operations["suggestReply"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/take": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a ticket */
        post: operations["takeTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tickets/{id}/transfer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Pass a ticket to a queue or a user */
        post: operations["transferTicket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tools/trial": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Really call a tool, saved or not */
        post: operations["tryTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List users, by e-mail address */
        get: operations["listUsers"];
        put?: never;
        /** Make a user */
        post: operations["createUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change a user; a new password or role, or being disabled, logs them out */
        patch: operations["changeUser"];
        trace?: never;
    };
    "/users/{id}/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Log a user out everywhere */
        delete: operations["endUserSessions"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        APIKey: {
            /** Format: date-time */
            createdAt: string;
            id: string;
            name: string;
            queues: string[];
            /** @enum {string} */
            role: "admin" | "supervisor" | "attendant";
            /** @description With none, it may do all that its role may. */
            scopes: string[];
        };
        Accepted: {
            eventId: string;
            sessionId?: string;
        };
        AcceptedImport: {
            /** Format: int64 */
            created: number;
            id: string;
            report: components["schemas"]["Report"];
            /** @enum {string} */
            status: "adding" | "done";
            /** Format: int64 */
            total: number;
            /**
             * Format: int64
             * @description Those who were contacts already.
             */
            updated: number;
        };
        AgentTurn: {
            /** @description The one that had the conversation at the turn's end. */
            agent: string;
            agentChain: string[];
            chatId: string;
            contactName: string;
            /**
             * Format: int64
             * @description Millionths of a US dollar.
             */
            costMicros: number;
            /** Format: date-time */
            createdAt: string;
            /** @description Absent from a list, and once the customer has taken back a message that it held. */
            detail?: components["schemas"]["Detail"];
            /** Format: int64 */
            durationMs: number;
            id: string;
            /** Format: int64 */
            inputTokens: number;
            /** @enum {string} */
            outcome: "answered" | "ended" | "handedOver" | "outdated" | "overruled" | "fellBack" | "takenOver";
            /** Format: int64 */
            outputTokens: number;
            /** @description By outcome: what the flow was told, the queue, why it fell back, or who took over. */
            reason?: string;
            ticketId: string;
        };
        AgentloopStep: {
            agent: string;
            arguments?: string;
            /** Format: date-time */
            at?: string;
            bound?: string[];
            /** Format: int64 */
            costMicros?: number;
            /** Format: int64 */
            durationMs: number;
            error?: string;
            execution?: components["schemas"]["Execution"];
            failures?: string[];
            instructions?: string;
            /** @enum {string} */
            kind: "model" | "tool" | "note";
            model?: string;
            name?: string;
            output?: components["schemas"]["Item"][];
            passages?: components["schemas"]["Passage"][];
            provider?: string;
            repeated?: boolean;
            result?: string;
            tools?: components["schemas"]["Tool"][];
            usage?: components["schemas"]["Usage"];
        };
        Alert: {
            channel?: string;
            id: string;
            /** @description Names the trouble, such as paused/CHANNEL. */
            key: string;
            /** @description What begins the key. */
            kind: string;
            /** @description In English. */
            message: string;
            /** @description The figures of the message, for wording it in another language. */
            params?: {
                [key: string]: string;
            };
            /** @description The console's page on which to look into it. */
            path: string;
            /** Format: date-time */
            raisedAt: string;
            /** Format: date-time */
            resolvedAt?: string;
            /** @description The rest of the key. */
            subject?: string;
        };
        AlertDestinations: {
            email: boolean;
            heartbeat: boolean;
            webhook: boolean;
        };
        AlertTest: {
            results: components["schemas"]["AlertTestResult"][];
        };
        AlertTestResult: {
            /** @enum {string} */
            destination: "email" | "webhook";
            /** @description Absent if it took the alert. */
            error?: string;
        };
        ArrowTraffic: {
            /** Format: int64 */
            count: number;
            from: string;
            to: string;
        };
        Attendant: {
            break?: string;
            /** Format: int64 */
            capacity: number;
            id: string;
            /**
             * Format: int64
             * @description Their tickets, less those on hold.
             */
            load: number;
            name: string;
            /** @enum {string} */
            presence: "online" | "break" | "offline";
            queues: string[];
            /** Format: date-time */
            since?: string;
        };
        AuditEntry: {
            /** @description The operation's id, logInFailed or logInThrottled. */
            action: string;
            /** @description A user's e-mail address, key:NAME, or cli. Empty for a failed log-in. */
            actor: string;
            /** @description The client's. Empty for the command line. */
            address: string;
            /** Format: date-time */
            at: string;
            /** @description What a user or key was given. */
            detail?: string;
            id: string;
            /** @description The request's path, or the user or key concerned. */
            target: string;
        };
        BillingReport: {
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            billed: components["schemas"]["Series"];
            free: components["schemas"]["Series"];
            /** Format: date */
            from: string;
            items: components["schemas"]["CategoryCharges"][];
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
        };
        BlockTraffic: {
            block: string;
            /**
             * Format: int64
             * @description Questions that timed out, or have had no answer for over an hour.
             */
            dropped: number;
            /** Format: int64 */
            entered: number;
            /** Format: int64 */
            failed: number;
            /**
             * Format: int64
             * @description The times that the flow ended here, or jumped to another.
             */
            finished: number;
            /** @description In the published version. */
            title?: string;
            /**
             * Format: int64
             * @description Questions of the last hour that have had no answer yet.
             */
            waiting: number;
        };
        BulkCloseRequestBody: {
            ids: string[];
            /** @description By default, resolved. */
            reason?: string;
            tags?: string[];
        };
        BulkRefusal: {
            detail: string;
            id: string;
            type?: string;
        };
        BulkResult: {
            done: string[];
            refused: components["schemas"]["BulkRefusal"][];
        };
        BulkTransferRequestBody: {
            ids: string[];
            /** @description Private. */
            note?: string;
            /** @description By default, the one it is in. */
            queue?: string;
            /** @description Who gets it. By default it joins the queue's line. */
            userId?: string;
        };
        Button: {
            description?: string;
            id: string;
            title: string;
        };
        Campaign: {
            /** @description Why it paused by itself or, as quiet-hours or tier, waits though it is running. */
            cause?: string;
            /** @description A WhatsApp channel. */
            channel: string;
            /** @description The keys of row. */
            columns: string[];
            /** Format: date-time */
            createdAt: string;
            createdBy: string;
            /** @description The country of phones without a country code. Default: BR. */
            defaultRegion?: string;
            /** @description The failed and the skipped by cause, the commonest first. */
            failures: components["schemas"]["FailureCount"][];
            /** Format: date-time */
            finishedAt?: string;
            /** @description Opens for a recipient who writes within 3 days. */
            flow?: string;
            funnel: components["schemas"]["Funnel"];
            id: string;
            /** @description Set while recipients are being added. */
            import?: components["schemas"]["CampaignImport"];
            language: string;
            name: string;
            parameters?: components["schemas"]["CampaignParameters"];
            quietHours?: components["schemas"]["QuietHours"];
            /** @description The same, in a sentence. */
            reason?: string;
            /** @description Skips those with no consent on record. */
            requireConsent?: boolean;
            /**
             * Format: int64
             * @description The part of the 24-hour tier that is left for notices. Default: 10.
             */
            reservePercent?: number;
            /** Format: date-time */
            scheduledAt?: string;
            /** @description Like 2027-03-01T09:00, in timezone, or in RFC 3339. Without it, starting sends at once. */
            startAt?: string;
            /** Format: date-time */
            startedAt?: string;
            /** @enum {string} */
            status: "draft" | "scheduled" | "running" | "paused" | "completed" | "cancelled";
            template: string;
            /** @description Of startAt, quietHours and expressions. Default: America/Sao_Paulo. */
            timezone?: string;
        };
        CampaignImport: {
            /** Format: int64 */
            percent: number;
            /** Format: int64 */
            rows: number;
        };
        CampaignParameters: {
            /** @description By number or, if the variables have names, in the order in which they first appear. */
            body?: string[];
            /** @description By position: the end of a link, a quick reply's payload, or empty. */
            buttons?: string[];
            header?: string[];
            /** @description The public URL of the header's image, video or document. */
            headerMedia?: string;
        };
        CampaignPreview: {
            /** @description Why this recipient would be skipped. */
            problem?: string;
            text: string;
            values: components["schemas"]["Template"];
        };
        CampaignRecipient: {
            /** Format: int64 */
            attempts: number;
            cause?: string;
            chatId?: string;
            /** Format: date-time */
            deliveredAt?: string;
            id: string;
            /** @description The row's, if it has one. */
            name?: string;
            phone: string;
            /** Format: date-time */
            readAt?: string;
            reason?: string;
            /** Format: date-time */
            repliedAt?: string;
            row: {
                [key: string]: unknown;
            };
            /** Format: date-time */
            sentAt?: string;
            /** @enum {string} */
            status: "pending" | "queued" | "skipped" | "accepted" | "sent" | "failed" | "delivered" | "read";
        };
        CampaignRetry: {
            /** Format: int64 */
            retried: number;
            /**
             * Format: int64
             * @description Meta asks that these wait 24 hours.
             */
            tooEarly: number;
        };
        CampaignSettings: {
            /** @description A WhatsApp channel. */
            channel: string;
            /** @description The country of phones without a country code. Default: BR. */
            defaultRegion?: string;
            /** @description Opens for a recipient who writes within 3 days. */
            flow?: string;
            language: string;
            name: string;
            parameters?: components["schemas"]["CampaignParameters"];
            quietHours?: components["schemas"]["QuietHours"];
            /** @description Skips those with no consent on record. */
            requireConsent?: boolean;
            /**
             * Format: int64
             * @description The part of the 24-hour tier that is left for notices. Default: 10.
             */
            reservePercent?: number;
            /** @description Like 2027-03-01T09:00, in timezone, or in RFC 3339. Without it, starting sends at once. */
            startAt?: string;
            template: string;
            /** @description Of startAt, quietHours and expressions. Default: America/Sao_Paulo. */
            timezone?: string;
        };
        CampaignTest: {
            chatId: string;
            messageId: string;
        };
        Candidate: {
            /** @description As in a draft. By default, the stored draft, or else the published version. */
            definition?: unknown;
            /** @description Other flows run as their drafts stand. By default they run as published, and only one that never was as its draft. */
            drafts?: boolean;
        };
        CannedReply: {
            name: string;
            /** @description {name} stands for the customer's first name, and {attendant} for the user's. */
            text: string;
        };
        Capabilities: {
            /**
             * Format: double
             * @description In US dollars, for all models together.
             */
            dailyLimit: number;
            defaultModel?: string;
            /** @description Whether an agent can do without naming a Provider. */
            defaultProvider: boolean;
            /** @description They hold for a model that has no ModelPrice. */
            listPrices: components["schemas"]["ModelPrice"][];
            /** @description Whether there is a model to suggest replies. */
            suggestions: boolean;
        };
        Card: {
            buttons?: components["schemas"]["Button"][];
            imageUrl?: string;
            link?: components["schemas"]["Link"];
            text?: string;
            title: string;
        };
        Case: {
            /** Format: date-time */
            at: string;
            /** @description What the published flows do in that turn. */
            before?: components["schemas"]["Deed"][];
            channelType: string;
            chatId: string;
            contactName?: string;
            cue?: components["schemas"]["Cue"];
            /** @description The one that comes next now. */
            goes?: string;
            id: string;
            /** @description The customer's last message up to that turn. */
            messageId?: string;
            /** @description What the drafts do. */
            now?: components["schemas"]["Deed"][];
            /** @description It ran on a version before the published one. */
            older?: boolean;
            /**
             * Format: int64
             * @description From 1.
             */
            turn: number;
            /** @description The block that came next before, if the way out has changed. */
            went?: string;
        };
        CategoryCharges: {
            billed: components["schemas"]["Series"];
            category: string;
            channel: string;
            free: components["schemas"]["Series"];
        };
        ChannelCheck: {
            /** @description One that depends on a failed one is left out. */
            checks: components["schemas"]["ChannelProbe"][];
            ok: boolean;
            /** @description What to give Meta as the callback URL. Empty for web chat. */
            webhookUrl: string;
        };
        ChannelProbe: {
            /** @description What was found, or what to do. */
            detail: string;
            /** @description The number, apps or account that Meta named, in no language. */
            found?: string;
            /** @enum {string} */
            name: "token" | "number" | "waba" | "subscription" | "account";
            ok: boolean;
        };
        ChannelResolvers: {
            /** @description An agent had it, and people did not. */
            agent: components["schemas"]["Series"];
            channel: string;
            /** @description Absent once the channel has been deleted. */
            channelType?: string;
            /** @description Neither an agent nor people had it. */
            flow: components["schemas"]["Series"];
            /** @description It had a ticket of people's. */
            people: components["schemas"]["Series"];
        };
        ChannelSummary: {
            name: string;
            /** @enum {string} */
            type: "whatsapp" | "instagram" | "webchat";
        };
        ChannelVolume: {
            channel: string;
            /** @description Absent once the channel has been deleted. */
            channelType?: string;
            conversations: components["schemas"]["Series"];
            in: components["schemas"]["Series"];
            out: components["schemas"]["Series"];
        };
        Chat: {
            channel: string;
            channelType: string;
            contact: components["schemas"]["Contact"];
            /** Format: date-time */
            createdAt: string;
            id: string;
            /** Format: date-time */
            lastMessageAt: string;
            sessionId: string;
            /** @description A model's, of its latest tickets. */
            summary?: string;
            /** @description The provider's id for the customer. */
            userId?: string;
            /** Format: date-time */
            windowClosesAt?: string;
            /** @description Whether the business may write without a template. */
            windowOpen: boolean;
        };
        CheckRequestBody: {
            /** @description A Flow resource without its kind and name. */
            definition?: unknown;
            /** @description The same as text, in place of definition. Its comments become notes. */
            yaml?: string;
        };
        Closing: {
            /** @description By default, resolved. */
            reason?: string;
            tags?: string[];
        };
        Column: {
            /** @description As written. Empty if it has none. */
            header: string;
            /** @description The header in lower case without accents; column_3 if it is empty, and name_2 for a second name. */
            key: string;
        };
        CommentActivation: {
            /** @enum {string} */
            action: "hide" | "delete" | "reply" | "mention";
            channel: string;
            commentId?: string;
            /** Format: date-time */
            createdAt: string;
            id: string;
            live: boolean;
            /**
             * @description A private reply counts as done once it is queued: see its status.
             * @enum {string}
             */
            outcome: "done" | "partial" | "skipped" | "failed" | "unconfirmed";
            postId?: string;
            privateReply?: components["schemas"]["PrivateReply"];
            /** @description Meta's id of the comment that answers. */
            publicReplyId?: string;
            /** @description What was not done, and why. */
            reason?: string;
            rule?: string;
            text: string;
            userId?: string;
            username?: string;
        };
        CommentTrial: {
            flow?: string;
            /** @description Whether the comment meets the given rule, though another may come first. */
            matches: boolean;
            /**
             * @description Instagram allows neither this nor a public reply on a live.
             * @enum {string}
             */
            moderate?: "hide" | "delete";
            privateReply?: string;
            /** @description One of these. */
            publicReplies?: string[];
            /** @description The one that would act. The rest is what it would do. */
            rule?: string;
        };
        CommentTrialRequest: {
            live?: boolean;
            /** @description The rule takes the place of any saved one of this name. */
            name: string;
            postId?: string;
            /** @description As for PUT /resources/CommentRule/{name}. */
            spec: unknown;
            text: string;
            username?: string;
        };
        Consent: {
            /**
             * Format: date-time
             * @description By default, now.
             */
            at?: string;
            /** @description Where it was given, such as a site's form. */
            source: string;
        };
        Contact: {
            id: string;
            name: string;
            /** @description In E.164. Absent if the provider has not told it. */
            phone?: string;
        };
        ContactCard: {
            email?: string;
            name: string;
            phone?: string;
        };
        ContactChange: {
            addTags?: string[];
            /** @description Null removes a field. */
            fields?: {
                [key: string]: unknown;
            };
            /** @description From then on, the customer's own profile no longer changes it. */
            name?: string;
            removeTags?: string[];
        };
        ContactChat: {
            channel: string;
            /** @enum {string} */
            channelType: "whatsapp" | "instagram" | "webchat";
            id: string;
            /** Format: date-time */
            lastMessageAt: string;
            /** @description In digits, as WhatsApp spells it. After a merge it can be another than the contact's. */
            phone?: string;
        };
        ContactCount: {
            /** Format: int64 */
            count: number;
        };
        ContactEdit: {
            addTags?: string[];
            fields?: {
                [key: string]: unknown;
            };
            name?: string;
            removeTags?: string[];
        };
        ContactFilter: {
            /** @description Has at least one of these. */
            anyTags?: string[];
            /** @description Has a chat on this channel. */
            channel?: string;
            /** @description Has consent on record, or has not. */
            consent?: boolean;
            fields?: components["schemas"]["FieldTest"][];
            optedOut?: boolean;
            /** @description Beginnings of the words of a name, or part of a phone. */
            search?: string;
            /**
             * Format: int64
             * @description Has not written for so long, or ever.
             */
            silentForDays?: number;
            /** @description Has all of these. */
            tags?: string[];
            /** @description Has none of these. */
            withoutTags?: string[];
            /** Format: int64 */
            wroteWithinDays?: number;
        };
        ContactImport: {
            /** Format: int64 */
            created: number;
            id: string;
            /** @enum {string} */
            status: "adding" | "done";
            /** Format: int64 */
            total: number;
            /**
             * Format: int64
             * @description Those who were contacts already.
             */
            updated: number;
        };
        ContactMerge: {
            /** @description Its chats, phones, tags and fields go to the contact in the path, and its id leads there from then on. */
            contactId: string;
        };
        ContactProfile: {
            /** @description Those that the caller may open, the latest to be active first. */
            chats: components["schemas"]["ContactChat"][];
            consent?: components["schemas"]["Consent"];
            /** Format: date-time */
            createdAt: string;
            fields: {
                [key: string]: unknown;
            };
            id: string;
            name: string;
            optOut?: components["schemas"]["OptOut"];
            /** @description In E.164. Absent if the provider has not told it. */
            phone?: string;
            /** @description A model's, of its latest tickets on all channels. */
            summary?: string;
            tags: string[];
        };
        ContactVocabulary: {
            fields: string[];
            tags: string[];
        };
        Content: {
            buttons?: components["schemas"]["Button"][];
            cards?: components["schemas"]["Card"][];
            contacts?: components["schemas"]["ContactCard"][];
            /** Format: int64 */
            expiresMs?: number;
            footer?: string;
            form?: components["schemas"]["Form"];
            header?: string;
            link?: components["schemas"]["Link"];
            list?: boolean;
            listLabel?: string;
            location?: components["schemas"]["Location"];
            media?: components["schemas"]["Media"];
            /** Format: int64 */
            pauseMs?: number;
            pix?: components["schemas"]["Pix"];
            preview?: boolean;
            quote?: string;
            reaction?: string;
            template?: components["schemas"]["Template"];
            text: string;
            typing?: boolean;
        };
        CreatedAPIKey: {
            /** Format: date-time */
            createdAt: string;
            id: string;
            /** @description What to send as the bearer token. It cannot be read again. */
            key: string;
            name: string;
            queues: string[];
            /** @enum {string} */
            role: "admin" | "supervisor" | "attendant";
            /** @description With none, it may do all that its role may. */
            scopes: string[];
        };
        Credentials: {
            email: string;
            password: string;
        };
        Cue: {
            /** @enum {string} */
            kind: "message" | "timer" | "event" | "return" | "jump" | "set";
            /** @description The message's text or else its type, the event's key, the outcome, or the block. */
            text?: string;
        };
        Customer: {
            fields?: {
                [key: string]: unknown;
            };
            name?: string;
            phone?: string;
            tags?: string[];
        };
        DeadLetter: {
            /** Format: int64 */
            attempts: number;
            cause: string;
            /** @description The conversation, if the key or the payload names one. */
            chatId?: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The consumer group that gave it up. */
            group?: string;
            id: string;
            /** @description What it was ordered by: usually its session. */
            key?: string;
            /** @description Empty in a brief list. */
            payload: string;
            /** Format: date-time */
            replayedAt?: string;
            /** @description Where a replay goes. Without it, the letter can only be read. */
            stream?: string;
        };
        DeadLetterChoice: {
            /** @description In place of ids: every letter that the filters select, up to 500 to a call. */
            all?: boolean;
            /** @description A part of the cause. */
            cause?: string;
            /** @description The previous call's next. */
            cursor?: string;
            group?: string;
            ids?: string[];
            /**
             * @description A letter is open until it is replayed. All by default.
             * @enum {string}
             */
            status?: "open" | "replayed" | "all";
            /** @description With or without its stream: prefix, or none. */
            stream?: string;
            /** @description The id of the newest letter to include. By default, the newest at the first call. */
            upTo?: string;
        };
        DeadLetterCount: {
            /** Format: int64 */
            count: number;
            group?: string;
            stream?: string;
        };
        DeadLetterCounts: {
            /** @description By where they came from, the most first. */
            groups: components["schemas"]["DeadLetterCount"][];
            /** Format: int64 */
            total: number;
        };
        DeadLetterRefusal: {
            id: string;
            reason: string;
        };
        DeadLetterResult: {
            /**
             * Format: int64
             * @description A letter that had been replayed before counts, and is not replayed again.
             */
            done: number;
            /** @description The cursor with which to call again, or null when all are done. */
            next: string | null;
            refused: components["schemas"]["DeadLetterRefusal"][];
        };
        Deed: {
            /** @enum {string} */
            kind: "say" | "call" | "record" | "contact" | "queue" | "agent" | "await" | "fail" | "end";
            text?: string;
        };
        Desk: {
            attendants: components["schemas"]["Attendant"][];
            breaks: components["schemas"]["DeskBreak"][];
            queues: components["schemas"]["DeskQueue"][];
        };
        DeskBreak: {
            name: string;
            title: string;
        };
        DeskQueue: {
            name: string;
            /** @description Whether it is within its hours. */
            open: boolean;
            requireTag: boolean;
            restricted: boolean;
            tags: string[];
            title: string;
            /** @description Whether the caller sees its tickets. Any queue can be transferred to. */
            visible: boolean;
        };
        Destination: {
            /** @description By default the flow's start. */
            block?: string;
            /** @description By default the session's flow, or else the channel's. Its latest version is used. */
            flow?: string;
            variables?: {
                [key: string]: unknown;
            };
        };
        Detail: {
            prompt: components["schemas"]["Item"][];
            replies?: components["schemas"]["Content"][];
            steps: components["schemas"]["AgentloopStep"][];
        };
        Document: {
            /** @description Whether it is written in the resource, and so is changed only there. */
            inline: boolean;
            name: string;
            /** Format: int64 */
            passages: number;
            /**
             * Format: int64
             * @description Of the file, in bytes.
             */
            size: number;
            /** Format: date-time */
            updatedAt: string;
            /** @description What of the file could not be read. */
            warning?: string;
        };
        Draft: {
            /**
             * Format: int64
             * @description The published version that it started from, if its author said.
             */
            baseVersion?: number;
            definition: unknown;
            /** @description The faults within it that keep it from being published. */
            problems: string[];
            /** Format: int64 */
            revision: number;
            /** @description The name of a user or a key. */
            savedBy?: string;
            /** Format: date-time */
            updatedAt: string;
        };
        ErasureState: {
            /** @description If false, the rest follows by itself, as soon as the database and Redis allow. */
            complete: boolean;
        };
        ErrorDetail: {
            /** @description Where the error occurred, e.g. 'body.items[3].tags' or 'path.thing-id' */
            location?: string;
            /** @description Error message text */
            message?: string;
            /** @description The value at the given location */
            value?: unknown;
        };
        ErrorModel: {
            /**
             * @description A human-readable explanation specific to this occurrence of the problem.
             * @example Property foo is required but is missing.
             */
            detail?: string;
            /** @description Optional list of individual error details */
            errors?: components["schemas"]["ErrorDetail"][];
            /**
             * Format: uri
             * @description A URI reference that identifies the specific occurrence of the problem.
             * @example https://example.com/error-log/abc123
             */
            instance?: string;
            /**
             * Format: int64
             * @description HTTP status code
             * @example 400
             */
            status?: number;
            /**
             * @description A short, human-readable summary of the problem type. This value should not change between occurrences of the error.
             * @example Bad Request
             */
            title?: string;
            /**
             * Format: uri
             * @description A URI reference to human-readable documentation for the error.
             * @default about:blank
             * @example https://example.com/errors/example
             */
            type?: string;
        };
        EventCount: {
            /** Format: int64 */
            count: number;
            name: string;
        };
        EventReport: {
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            counts: number[];
            /** Format: date */
            from: string;
            /**
             * Format: int64
             * @description How many rarer values only the download has.
             */
            omitted: number;
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @description Those of its latest occurrences. */
            properties: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
            /** Format: int64 */
            total: number;
            /** @description Those of the property that was asked for, the most frequent first. */
            values: components["schemas"]["ValueSeries"][];
        };
        EventsReport: {
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            /** Format: date */
            from: string;
            items: components["schemas"]["EventCount"][];
            /**
             * Format: int64
             * @description How many rarer ones only the download has.
             */
            omitted: number;
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
        };
        Exchange: {
            /** @description Why it could not be played to its end. */
            fault?: string;
            moments: components["schemas"]["Moment"][];
            /** @description With the answers that tools and the model gave in it. Send this in its place from now on. */
            step: string;
            /** @description The title of the option. */
            tapped?: string;
            /** @description The tool that has no answer to give, if that is why. */
            unanswered?: string;
        };
        Execution: {
            /** Format: date-time */
            at: string;
            /** Format: int64 */
            attempts?: number;
            error?: string;
            method?: string;
            request?: string;
            response?: string;
            /** Format: int64 */
            status?: number;
            tool: string;
            url?: string;
        };
        ExportedFile: {
            data: string;
            name: string;
        };
        Failure: {
            /** Format: int64 */
            code?: number;
            reason: string;
        };
        FailureCount: {
            /** @description Meta's error code, or opted-out, no-consent, parameters, duplicate, expired or unconfirmed. */
            cause: string;
            /** Format: int64 */
            count: number;
            retryable: boolean;
            /** @enum {string} */
            status: "failed" | "skipped";
        };
        FieldTest: {
            name: string;
            /** @enum {string} */
            test: "is" | "isNot" | "filled" | "empty";
            /** @description For is and isNot: the whole value, in its letter case. 3 is also "3". */
            value?: string;
        };
        File: {
            id: string;
            mimeType: string;
            name?: string;
            /** Format: int64 */
            size: number;
        };
        FilesFile: {
            /** @description Absent until a message uses the file. An upload that none uses, and that no flow names, is erased after a day. */
            chatId?: string;
            /** Format: date-time */
            createdAt: string;
            /** @description Why the file is lost, or has expired. */
            error?: string;
            filename?: string;
            id: string;
            mimeType: string;
            /**
             * Format: int64
             * @description In bytes; 0 unless the file is stored.
             */
            size: number;
            /** @enum {string} */
            status: "pending" | "stored" | "lost" | "erasing" | "erased";
            /** @description A path that serves a stored file for an hour, with no credentials. Only a key is given one. */
            url?: string;
        };
        FittedMessage: {
            /** @description What the channel cannot show as it was written. */
            limits: string[];
            /** @description In the order in which they arrive. */
            messages: components["schemas"]["Content"][];
        };
        FlowCheck: {
            /** @description As it would be stored. Absent if it cannot be read as a flow. */
            definition?: unknown;
            findings: components["schemas"]["FlowFinding"][];
        };
        FlowFinding: {
            /** @enum {string} */
            level: "error" | "warning";
            /**
             * Format: int64
             * @description In the YAML, if that was given.
             */
            line?: number;
            message: string;
            /** @description The names and list positions that lead to it in the definition. */
            path: string[];
        };
        FlowReplay: {
            /** @description As in a draft. By default, the stored draft, or else the published version. */
            definition?: unknown;
            /** @description Other flows run as their drafts stand. By default they run as published, and only one that never was as its draft. */
            drafts?: boolean;
            /**
             * Format: int64
             * @description How many of the latest. By default, 1,000.
             */
            limit?: number;
        };
        FlowSummary: {
            /** Format: int64 */
            draftRevision?: number;
            draftSavedBy?: string;
            name: string;
            /**
             * Format: int64
             * @description The version on which new sessions start. Absent if it was never published.
             */
            version?: number;
        };
        FlowTest: {
            /** Format: date-time */
            createdAt: string;
            id: string;
            name: string;
            /** @description A file for flowai flow test. */
            source: string;
        };
        FlowTestResult: {
            /** @description The last block of the test's flow that it ran. */
            block?: string;
            /** @description Its messages as they were saved, if they now differ. */
            expected?: string[];
            faults: string[];
            /** @description That step, in JSON. */
            given?: string;
            /** @description And as they are now. */
            got?: string[];
            id: string;
            name: string;
            /**
             * Format: int64
             * @description The step that failed, from 1.
             */
            step?: number;
        };
        FlowTestRun: {
            /** @description The flow's blocks that no test reached. */
            missed: string[];
            results: components["schemas"]["FlowTestResult"][];
        };
        FlowTrial: {
            /** @description Agents answer, with their real model. Its cost is counted as the playground's. */
            askModel?: boolean;
            /** @enum {string} */
            channelType: "whatsapp" | "instagram" | "webchat";
            contact?: components["schemas"]["Customer"];
            /** @description As in a draft. By default, the stored draft, or else the published version. */
            definition?: unknown;
            /** @description Other flows run as their drafts stand. By default they run as published, and only one that never was as its draft. */
            drafts?: boolean;
            /** @description The last step is new. Only then do tools and askModel apply, and only to it. */
            live?: boolean;
            /**
             * Format: date-time
             * @description When it starts.
             */
            now: string;
            queues?: {
                [key: string]: components["schemas"]["QueueStub"];
            };
            seed?: string;
            /** @description Each is the JSON of a flow test's step. */
            steps: string[];
            /** @description How tools answer, by name. One that is left out gives its sample. */
            tools?: {
                [key: string]: components["schemas"]["ToolChoice"];
            };
        };
        FlowTrialResult: {
            /** @description One for each step, up to the first that could not be played. */
            exchanges: components["schemas"]["Exchange"][];
            standing: components["schemas"]["Standing"];
            /** @description The other flows that it can reach, each with the version that runs, or 0 for its draft. */
            versions: {
                [key: string]: number;
            };
        };
        FlowVersion: {
            /** @description Absent in lists. */
            definition?: unknown;
            /** Format: date-time */
            publishedAt: string;
            /** Format: int64 */
            version: number;
        };
        FlowVisits: {
            flow: string;
            /** Format: int64 */
            visits: number;
        };
        FlowYAML: {
            yaml: string;
        };
        FlowsReport: {
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            /** Format: date */
            from: string;
            items: components["schemas"]["FlowVisits"][];
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
        };
        Form: {
            button: string;
            data?: {
                [key: string]: unknown;
            };
            flowId: string;
            screen?: string;
            token: string;
        };
        FormKey: {
            /** @description In PEM, as Meta now has it. */
            publicKey: string;
        };
        FormLog: {
            /** @description The request's, or the name of the health event. */
            action: string;
            channel: string;
            /** Format: date-time */
            createdAt: string;
            /** @description What came. */
            data?: unknown;
            /**
             * Format: int64
             * @description How many actions the answer deferred.
             */
            deferred: number;
            /** Format: int64 */
            deferredDone: number;
            /** Format: int64 */
            durationMs: number;
            endpoint?: string;
            error?: string;
            /** @description Meta's id of the form. Only health events have it. */
            flowId?: string;
            /** @description Also the turn_id of its tool runs. */
            id: string;
            /** @enum {string} */
            kind: "exchange" | "health";
            response?: unknown;
            screen?: string;
            /**
             * Format: int64
             * @description The HTTP status of the answer.
             */
            status?: number;
            token?: string;
        };
        FormSetup: {
            /**
             * Format: date-time
             * @description Of the newest key. Absent if there is none.
             */
            keyMadeAt?: string;
            /** @description What an endpoint's address starts with, if FLOWAI_PUBLIC_URL is set. */
            publicUrl?: string;
        };
        FoundContact: {
            channel: string;
            /** @enum {string} */
            channelType: "whatsapp" | "instagram" | "webchat";
            chatId: string;
            id: string;
            name: string;
            phone?: string;
        };
        FoundMessage: {
            chatId: string;
            contactName: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            direction: "in" | "out";
            id: string;
            /** Format: int64 */
            seq: number;
            /** @description Plain text: escape it to show it. */
            text: string;
        };
        FoundPassage: {
            document: string;
            heading?: string;
            text: string;
        };
        Funnel: {
            /**
             * Format: int64
             * @description Includes the read.
             */
            delivered: number;
            /** Format: int64 */
            failed: number;
            /** Format: int64 */
            pending: number;
            /**
             * Format: int64
             * @description About to leave.
             */
            queued: number;
            /** Format: int64 */
            read: number;
            /** Format: int64 */
            replied: number;
            /**
             * Format: int64
             * @description Meta has accepted them. Includes the delivered.
             */
            sent: number;
            /** Format: int64 */
            skipped: number;
            /** Format: int64 */
            total: number;
        };
        HoldRequestBody: {
            note?: string;
            /** Format: date-time */
            until: string;
        };
        Holder: {
            /** @enum {string} */
            kind: "humanAttendance" | "agent";
            /** Format: int64 */
            priority?: number;
            to: string;
        };
        ImportFinding: {
            /** @description What to do. Without it, the finding is only for information. */
            advice?: string;
            block?: string;
            file: string;
            flow?: string;
            /** @description Where it is in the export, as the other product's editor shows it. */
            place?: string;
            problem: string;
        };
        ImportReport: {
            findings: components["schemas"]["ImportFinding"][];
            resources: components["schemas"]["ImportedResource"][];
            wanted: components["schemas"]["WantedValue"][];
        };
        ImportRequestBody: {
            files: components["schemas"]["ExportedFile"][];
            /** @description What an earlier answer wanted, by name. */
            values?: {
                [key: string]: string;
            };
        };
        ImportedResource: {
            /** Format: int64 */
            blocks?: number;
            /**
             * @description A flow is a draft, unless another leads to it. A queue that exists is kept as it is.
             * @enum {string}
             */
            fate: "draft" | "created" | "kept";
            file?: string;
            format?: string;
            kind: string;
            name: string;
        };
        Item: {
            arguments?: string;
            callId?: string;
            files?: components["schemas"]["File"][];
            /** @enum {string} */
            kind: "user" | "assistant" | "call" | "output" | "reasoning";
            messageId?: string;
            name?: string;
            origin?: string;
            phase?: string;
            raw?: unknown;
            text?: string;
        };
        Link: {
            title: string;
            url: string;
        };
        LinkRequestBody: {
            token: string;
        };
        ListPreview: {
            /** Format: int64 */
            accepted: number;
            columns: components["schemas"]["Column"][];
            /** Format: int64 */
            duplicates: number;
            /** @description The key of the column from which contacts would take their names. */
            nameColumn?: string;
            /** @description Its key. In a preview it is empty if the caller must choose, and then no row is read. */
            phoneColumn: string;
            /** Format: int64 */
            rejected: number;
            /** @description The first 100 rejected or duplicate. */
            rejections: components["schemas"]["Rejection"][];
            /**
             * Format: int64
             * @description Accepted, rejected and duplicates together. Empty rows do not count.
             */
            rows: number;
            /** @description The first 10 accepted. */
            sample: components["schemas"]["SampleRow"][];
            /** @description Of a workbook: the one that was read. */
            sheet?: string;
            /** @description Of a workbook: all that are not hidden. */
            sheets?: string[];
        };
        ListedContact: {
            consent?: components["schemas"]["Consent"];
            /** Format: date-time */
            createdAt: string;
            fields?: {
                [key: string]: unknown;
            };
            id: string;
            name: string;
            optedOut: boolean;
            phone?: string;
            tags?: string[];
        };
        LiveProcess: {
            host: string;
            id: string;
            keyId?: string;
            /** Format: int64 */
            pid: number;
            roles: string[];
            /** Format: date-time */
            since: string;
            version: string;
        };
        Location: {
            address?: string;
            /** Format: double */
            latitude: number;
            /** Format: double */
            longitude: number;
            name?: string;
        };
        LoginSession: {
            /** @description Where it logged in from. */
            address: string;
            /** Format: date-time */
            createdAt: string;
            /** @description Whether it is the one that asks. */
            current: boolean;
            /**
             * Format: date-time
             * @description If it is not used again.
             */
            expiresAt: string;
            id: string;
            /**
             * Format: date-time
             * @description To within five minutes.
             */
            lastSeenAt: string;
            userAgent: string;
        };
        Me: {
            break?: string;
            /** Format: int64 */
            capacity: number;
            email: string;
            id: string;
            name: string;
            /** @enum {string} */
            presence: "online" | "break" | "offline";
            /** @enum {string} */
            role: "admin" | "supervisor" | "attendant";
        };
        Media: {
            fileId?: string;
            filename?: string;
            kind: string;
            url?: string;
            voice?: boolean;
        };
        Message: {
            /**
             * @description Who wrote an outbound message.
             * @enum {string}
             */
            author?: "bot" | "agent" | "human";
            chatId: string;
            /** @description Inbound: the provider's message. Outbound: the content as sent. */
            content: {
                [key: string]: unknown;
            };
            /**
             * Format: date-time
             * @description For an inbound message, the provider's time.
             */
            createdAt: string;
            /** @enum {string} */
            direction: "in" | "out";
            /**
             * Format: date-time
             * @description text is then the latest.
             */
            editedAt?: string;
            failure?: components["schemas"]["Failure"];
            /** @description Its bytes are at /files/{id}/content. */
            file?: components["schemas"]["MessageFile"];
            /** @description Its media, under /files. */
            fileId?: string;
            id: string;
            providerId?: string;
            /** @description The providerId of the message that this one quotes, edits, revokes or reacts to. */
            refersTo?: string;
            /** @description It went again after an unconfirmed try, so the customer may have it twice. */
            resent?: boolean;
            /**
             * Format: date-time
             * @description Its sender took it back, and its text, content and file are erased.
             */
            revokedAt?: string;
            /**
             * Format: int64
             * @description Its place in the chat, from 1. A gap is a reply that is not stored yet, or what was said in a restricted queue. Absent until an inbound message is routed.
             */
            seq?: number;
            /** @enum {string} */
            status: "pending" | "received" | "accepted" | "sent" | "failed" | "delivered" | "read" | "played";
            /** Format: date-time */
            statusAt?: string;
            /** @description The body, caption or tapped title. Plain text: escape it to show it. */
            text: string;
            /** @description The ticket that was open when it was said. */
            ticketId?: string;
            /** @description In WhatsApp's words: text, image, interactive, … */
            type: string;
            /** @description Who wrote it at the desk. */
            user?: components["schemas"]["MessageUser"];
        };
        MessageFile: {
            /** @description Why the file is lost. */
            error?: string;
            /** @description May be empty. */
            filename: string;
            id: string;
            mimeType: string;
            /**
             * Format: int64
             * @description In bytes; 0 unless the file is stored.
             */
            size: number;
            /** @enum {string} */
            status: "pending" | "stored" | "lost" | "erasing" | "erased";
            /** @description What a voice note says, if an agent has had it written down. */
            transcript?: string;
        };
        MessagePreview: {
            instagram: components["schemas"]["FittedMessage"];
            webchat: components["schemas"]["FittedMessage"];
            whatsapp: components["schemas"]["FittedMessage"];
        };
        MessageTemplate: {
            category: string;
            /** @description As Meta has them. Empty while only a webhook has told of the template. */
            components: unknown;
            /** @description Meta's. */
            id: string;
            language: string;
            name: string;
            /** @description Where Meta has warned that it will move the template. */
            nextCategory?: string;
            quality?: string;
            /** @description Why it was rejected, paused or disabled. */
            reason?: string;
            /** @description Only APPROVED sends. */
            status: string;
            /** Format: date-time */
            updatedAt: string;
        };
        MessageUser: {
            id: string;
            name: string;
        };
        ModelPrice: {
            /** Format: double */
            cachedInput?: number;
            /** Format: double */
            input?: number;
            /** Format: double */
            minute?: number;
            model: string;
            name: string;
            /** Format: double */
            output?: number;
            provider?: string;
        };
        Moment: {
            /** @description The agent that spoke or failed. */
            agent?: string;
            call?: components["schemas"]["ToolUse"];
            changed?: {
                [key: string]: unknown;
            };
            contact?: components["schemas"]["ContactEdit"];
            ended?: boolean;
            event?: components["schemas"]["RecordedEvent"];
            failure?: string;
            handoff?: components["schemas"]["Holder"];
            /** @description As the channel would show it. */
            message?: components["schemas"]["Content"];
            path?: components["schemas"]["Step"][];
            /** Format: date-time */
            timerAt?: string;
        };
        NewAPIKey: {
            name: string;
            /** @description The queues of which it counts as a member. Not for an admin's key, which sees all. */
            queues?: string[];
            /** @enum {string} */
            role: "admin" | "supervisor" | "attendant";
            /** @description From GET /api-keys/scopes. With none, it may do all that its role may. */
            scopes?: string[];
        };
        NewContact: {
            consent?: components["schemas"]["Consent"];
            /** @description The country of a phone without its code. By default, BR. */
            defaultRegion?: string;
            fields?: {
                [key: string]: unknown;
            };
            name?: string;
            /** @description In any spelling. */
            phone: string;
            tags?: string[];
        };
        NewFlowTest: {
            /** @enum {string} */
            channelType: "whatsapp" | "instagram" | "webchat";
            contact?: components["schemas"]["Customer"];
            /** @description As in a draft. By default, the stored draft, or else the published version. */
            definition?: unknown;
            /** @description Other flows run as their drafts stand. By default they run as published, and only one that never was as its draft. */
            drafts?: boolean;
            name: string;
            /**
             * Format: date-time
             * @description When it starts.
             */
            now: string;
            queues?: {
                [key: string]: components["schemas"]["QueueStub"];
            };
            /** @description Takes the place of the test with that name, if there is one. */
            replace?: boolean;
            seed?: string;
            /** @description Each is the JSON of a flow test's step. */
            steps: string[];
        };
        NewNotice: {
            /** @description A WhatsApp channel. */
            channel: string;
            /**
             * Format: date-time
             * @description After it, the notice is neither sent nor answered. By default, in 30 days.
             */
            expiresAt?: string;
            /** @description What an answer runs. */
            flow?: string;
            /** @description For a contact that has no name yet. */
            name?: string;
            phone: string;
            /** @description Your own id for it. Every webhook about it carries that. */
            reference?: string;
            /** @description An approved one, with its values. */
            template: components["schemas"]["Template"];
            /** @description Values for that flow's variables. */
            variables?: {
                [key: string]: unknown;
            };
        };
        NewUser: {
            /**
             * Format: int64
             * @description How many tickets they are given at a time, up to 1000. By default, 5.
             */
            capacity?: number;
            /** @description What they log in with, and what queues list as a member. It cannot be changed. */
            email: string;
            name: string;
            /** @description From 10 to 256 characters. */
            password: string;
            /**
             * @description By default, attendant.
             * @enum {string}
             */
            role?: "admin" | "supervisor" | "attendant";
        };
        NoteRequestBody: {
            text: string;
        };
        Notice: {
            /** @description What the customer last tapped or wrote in answer. */
            answer?: string;
            /** Format: date-time */
            answeredAt?: string;
            /** Format: int64 */
            attempts: number;
            channel: string;
            chatId: string;
            /** @description The payload of that button, or yes or no. */
            choice?: string;
            contactId: string;
            /** Format: date-time */
            createdAt: string;
            error?: string;
            /**
             * Format: int64
             * @description Meta's, if it failed there.
             */
            errorCode?: number;
            /** Format: date-time */
            expiresAt: string;
            flow?: string;
            id: string;
            language: string;
            /** @description That of the latest attempt. */
            messageId: string;
            name?: string;
            phone?: string;
            /** @description The caller's own. */
            reference?: string;
            /** @enum {string} */
            status: "queued" | "sent" | "delivered" | "read" | "answered" | "unanswered" | "failed";
            template: string;
            /** @description As the customer reads it. */
            text: string;
        };
        NoticesRetried: {
            /** Format: int64 */
            retried: number;
        };
        NotifyRequestBody: {
            data?: unknown;
            key: string;
        };
        Opening: {
            /** @enum {string} */
            by: "channel" | "keyword" | "ad" | "promise" | "notice";
            match?: string;
            /** Format: int64 */
            rule?: number;
        };
        OptOut: {
            /** Format: date-time */
            at: string;
            /** @enum {string} */
            source: "whatsapp" | "keyword" | "button" | "manual";
        };
        Order: {
            /** Format: int64 */
            cents: number;
            item: string;
            key: string;
            keyType: string;
            merchant: string;
        };
        PageAPIKey: {
            items: components["schemas"]["APIKey"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageAgentTurn: {
            items: components["schemas"]["AgentTurn"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageAlert: {
            items: components["schemas"]["Alert"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageAuditEntry: {
            items: components["schemas"]["AuditEntry"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageCampaign: {
            items: components["schemas"]["Campaign"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageCampaignRecipient: {
            items: components["schemas"]["CampaignRecipient"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageCannedReply: {
            items: components["schemas"]["CannedReply"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageChannelSummary: {
            items: components["schemas"]["ChannelSummary"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageChat: {
            items: components["schemas"]["Chat"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageCommentActivation: {
            items: components["schemas"]["CommentActivation"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageDeadLetter: {
            items: components["schemas"]["DeadLetter"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageDocument: {
            items: components["schemas"]["Document"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageFlowSummary: {
            items: components["schemas"]["FlowSummary"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageFlowTest: {
            items: components["schemas"]["FlowTest"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageFlowVersion: {
            items: components["schemas"]["FlowVersion"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageFormLog: {
            items: components["schemas"]["FormLog"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageFoundPassage: {
            items: components["schemas"]["FoundPassage"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageListedContact: {
            items: components["schemas"]["ListedContact"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageLoginSession: {
            items: components["schemas"]["LoginSession"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageMessage: {
            items: components["schemas"]["Message"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageMessageTemplate: {
            items: components["schemas"]["MessageTemplate"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageNotice: {
            items: components["schemas"]["Notice"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageQueueFigures: {
            items: components["schemas"]["QueueFigures"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageResource: {
            items: components["schemas"]["Resource"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageSegment: {
            items: components["schemas"]["Segment"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageSpending: {
            items: components["schemas"]["Spending"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageString: {
            items: string[];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageTicket: {
            items: components["schemas"]["Ticket"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageTicketEvent: {
            items: components["schemas"]["TicketEvent"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageTurn: {
            items: components["schemas"]["Turn"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        PageUser: {
            items: components["schemas"]["User"][];
            /** @description The cursor of the next page, or null on the last. */
            next: string | null;
        };
        Parameter: {
            name?: string;
            text: string;
        };
        Passage: {
            document: string;
            heading?: string;
            knowledge: string;
            text: string;
        };
        PasswordRequestBody: {
            current: string;
            new: string;
        };
        PausedChannel: {
            /** @description What Meta refuses, and what to do. */
            cause: string;
            channel: string;
            /** Format: date-time */
            since: string;
        };
        Person: {
            id: string;
            name: string;
        };
        Pix: {
            code: string;
            order?: components["schemas"]["Order"];
        };
        Presence: {
            /** @description The name of a Break. */
            break?: string;
            /**
             * @description On a break, a user keeps their tickets. Offline, those go back in line.
             * @enum {string}
             */
            presence: "online" | "break" | "offline";
        };
        Preview: {
            /** @enum {string} */
            direction: "in" | "out";
            text: string;
            type: string;
        };
        PrivacyState: {
            /** @description Of messages, media, contacts, recipients, notices and records. 0 is for ever. */
            retentionSeconds: {
                [key: string]: number;
            };
            /** Format: int64 */
            unfinishedErasures: number;
        };
        PrivateReply: {
            chatId: string;
            error?: string;
            /** @description The flow that an answer opens. */
            flow?: string;
            messageId: string;
            status: string;
        };
        PublishRequestBody: {
            /**
             * Format: int64
             * @description If given, this must still be the current version, or 0 if there is none.
             */
            replaces?: number;
            /**
             * Format: int64
             * @description If given, the draft must still be at this revision.
             */
            revision?: number;
        };
        QueueFigures: {
            /** Format: int64 */
            assigned: number;
            /**
             * Format: int64
             * @description Open tickets that are past a target.
             */
            breached: number;
            /** Format: int64 */
            closed: number;
            /**
             * Format: double
             * @description The mean.
             */
            firstResponseSeconds?: number;
            /** Format: int64 */
            held: number;
            /** Format: date-time */
            oldestWaiting?: string;
            queue: string;
            /** Format: int64 */
            rated: number;
            /**
             * Format: double
             * @description The mean.
             */
            rating?: number;
            /**
             * Format: double
             * @description The mean.
             */
            resolutionSeconds?: number;
            /** Format: int64 */
            waiting: number;
        };
        QueueStub: {
            online?: string[];
            open?: boolean;
            /** Format: int64 */
            waiting?: number;
        };
        QuietHours: {
            from: string;
            to: string;
        };
        RecordedEvent: {
            name: string;
            properties?: {
                [key: string]: unknown;
            };
        };
        Rejection: {
            /**
             * Format: int64
             * @description Of a duplicate: the row that is kept.
             */
            firstLine?: number;
            /** Format: int64 */
            line: number;
            message: string;
            /** @enum {string} */
            reason: "no_phone" | "invalid_phone" | "mangled_phone" | "extra_cells" | "duplicate";
            /** @description The phone as written. */
            value: string;
        };
        ReplayReport: {
            differences: components["schemas"]["Spot"][];
            /** Format: int64 */
            different: number;
            /** Format: int64 */
            replayed: number;
            /** Format: int64 */
            same: number;
            /**
             * Format: int64
             * @description Those that cannot be replayed faithfully to their end, and did not differ before that.
             */
            unknown: number;
            unknowns: components["schemas"]["Spot"][];
        };
        Reply: {
            /** @description From POST /files. */
            fileId?: string;
            /** @description The id of a message of the chat, to be shown above this one. */
            quoteId?: string;
            /** @description WhatsApp only. It goes outside the window too. */
            template?: components["schemas"]["Template"];
            /** @description One that is too long for the channel goes in pieces. */
            text?: string;
        };
        Report: {
            /** Format: int64 */
            accepted: number;
            columns: components["schemas"]["Column"][];
            /** Format: int64 */
            duplicates: number;
            /** @description Its key. In a preview it is empty if the caller must choose, and then no row is read. */
            phoneColumn: string;
            /** Format: int64 */
            rejected: number;
            /** @description The first 100 rejected or duplicate. */
            rejections: components["schemas"]["Rejection"][];
            /**
             * Format: int64
             * @description Accepted, rejected and duplicates together. Empty rows do not count.
             */
            rows: number;
            /** @description The first 10 accepted. */
            sample: components["schemas"]["SampleRow"][];
            /** @description Of a workbook: the one that was read. */
            sheet?: string;
            /** @description Of a workbook: all that are not hidden. */
            sheets?: string[];
        };
        ReportSettings: {
            timezone: string;
        };
        RequestBody: {
            /** @description The flow's, for built-in texts. */
            locale?: string;
            /** @description A flow's send action, finished or not. Its expressions are shown by name, and not run. */
            send: unknown;
        };
        ResolutionReport: {
            /** @description An agent had it, and people did not. */
            agent: components["schemas"]["Series"];
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            channels: components["schemas"]["ChannelResolvers"][];
            /** @description Neither an agent nor people had it. */
            flow: components["schemas"]["Series"];
            /** Format: date */
            from: string;
            /** @description It had a ticket of people's. */
            people: components["schemas"]["Series"];
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
        };
        Resource: {
            kind: string;
            name: string;
            /** @description The secret fields that have a value. */
            secretsSet: string[];
            /** @description As in a file, without the kind and the secrets. */
            spec: unknown;
            /** Format: int64 */
            version: number;
        };
        ResourceChange: {
            /** @description As in a file; the kind and the name may be left out. A secret that is left out keeps its value. */
            spec: unknown;
            /**
             * Format: int64
             * @description The version that this replaces, or 0 if it must be new. Left out, it replaces any.
             */
            version?: number;
        };
        RetryNoticesRequestBody: {
            channel?: string;
            /**
             * Format: date-time
             * @description By default, in 30 days.
             */
            expiresAt?: string;
            /** @description Those of other statuses are left alone. */
            ids?: string[];
            /**
             * @description Without ids, every notice of this status.
             * @enum {string}
             */
            status?: "failed" | "unanswered";
        };
        ReturnRequestBody: {
            outcome?: string;
            tags?: string[];
            values?: {
                [key: string]: unknown;
            };
        };
        RollBackRequestBody: {
            /**
             * Format: int64
             * @description If given, this must still be the current version, or 0 if there is none.
             */
            replaces?: number;
            /** Format: int64 */
            version: number;
        };
        SampleRow: {
            /** Format: int64 */
            line: number;
            /** @description Digits, with the country code. */
            phone: string;
            values: string[];
        };
        Satisfaction: {
            /** Format: int64 */
            count: number;
            /** @description How many gave 1, 2, 3, 4 and 5. */
            marks: number[];
            /** Format: double */
            mean: number;
        };
        SaveRequestBody: {
            /**
             * Format: int64
             * @description The published version that it started from, so that the console can warn of a later one.
             */
            baseVersion?: number;
            /** @description A Flow resource without its kind and name. */
            definition: unknown;
            /**
             * Format: int64
             * @description The revision that this replaces. Leave it out if there is no draft.
             */
            revision?: number;
        };
        SearchResults: {
            /** @description The latest to be active first. */
            contacts: components["schemas"]["FoundContact"][];
            /** @description Newest first. */
            messages: components["schemas"]["FoundMessage"][];
        };
        Segment: {
            filter: components["schemas"]["ContactFilter"];
            id: string;
            name: string;
            /** Format: date-time */
            updatedAt: string;
        };
        SegmentDraft: {
            filter: components["schemas"]["ContactFilter"];
            name: string;
        };
        SegmentReport: {
            /** Format: int64 */
            accepted: number;
            /**
             * Format: int64
             * @description They were recipients already.
             */
            duplicates: number;
        };
        SegmentRequestBody: {
            /** @description Its id or name. */
            segment: string;
        };
        Sent: {
            messageId: string;
            ticket: components["schemas"]["Ticket"];
        };
        Series: {
            counts: number[];
            /** Format: int64 */
            total: number;
        };
        Service: {
            /**
             * Format: int64
             * @description Those that passed a target of their queue.
             */
            breached: number;
            /** @description From opening until a person's first message. */
            firstResponse: components["schemas"]["Spread"];
            /** @description From opening until closing. */
            resolution: components["schemas"]["Spread"];
            /** @description After that, from a customer's first unanswered message until a person's next. */
            responses: components["schemas"]["Spread"];
            satisfaction: components["schemas"]["Satisfaction"];
            /** Format: int64 */
            tickets: number;
            /** @description From opening until it was first given to somebody. */
            wait: components["schemas"]["Spread"];
        };
        ServiceGroup: {
            /**
             * Format: int64
             * @description Those that passed a target of their queue.
             */
            breached: number;
            /** @description From opening until a person's first message. */
            firstResponse: components["schemas"]["Spread"];
            /** @description The queue's name, the attendant's id, the tag or the field's value. Empty for the tickets that have none. */
            key: string;
            /** @description What people call it. */
            name: string;
            /** @description From opening until closing. */
            resolution: components["schemas"]["Spread"];
            /** @description After that, from a customer's first unanswered message until a person's next. */
            responses: components["schemas"]["Spread"];
            satisfaction: components["schemas"]["Satisfaction"];
            /** Format: int64 */
            tickets: number;
            /** @description From opening until it was first given to somebody. */
            wait: components["schemas"]["Spread"];
        };
        ServiceReport: {
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            byPeriod: components["schemas"]["Service"][];
            /** Format: date */
            from: string;
            /** @description The largest first. A ticket is in the group of each of its tags. */
            groups: components["schemas"]["ServiceGroup"][];
            /**
             * Format: int64
             * @description How many smaller groups only the download has.
             */
            omitted: number;
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
            total: components["schemas"]["Service"];
        };
        Session: {
            block?: string;
            chatId: string;
            /** @description variables and error are withheld: the chat has been in a restricted queue that the caller is not in. */
            concealed?: boolean;
            /** @description Why it is frozen. */
            error?: string;
            /** @description Absent if the conversation is in no flow: its next message opens one. */
            flow?: string;
            frozenByError: boolean;
            id: string;
            /** @enum {string} */
            mode: "flow" | "agent" | "human";
            /** @description Sensitive values are masked. */
            variables?: {
                [key: string]: unknown;
            };
            /** Format: int64 */
            version?: number;
            /** @enum {string} */
            waiting?: "input" | "time" | "event" | "tool" | "humanAttendance" | "agent";
        };
        SetRequestBody: {
            variables: {
                [key: string]: unknown;
            };
        };
        SetUpRequestBody: {
            email: string;
            name: string;
            password: string;
            token: string;
        };
        Spending: {
            /** @description Empty for a summary or a suggestion. */
            agent: string;
            /** Format: int64 */
            cachedTokens: number;
            /** Format: int64 */
            calls: number;
            /**
             * Format: int64
             * @description Millionths of a US dollar.
             */
            costMicros: number;
            /**
             * Format: date
             * @description In UTC.
             */
            day: string;
            /**
             * Format: int64
             * @description Those whose model had no price, or whose tokens were not told.
             */
            estimatedCalls: number;
            /** Format: int64 */
            inputTokens: number;
            model: string;
            /** Format: int64 */
            outputTokens: number;
            /** @description Empty for the default one. */
            provider: string;
            /** @enum {string} */
            purpose: "turn" | "transcription" | "summary" | "suggestion" | "playground";
        };
        Spot: {
            block?: string;
            conversations: components["schemas"]["Case"][];
            flow?: string;
            /** @enum {string} */
            reason?: "sensitive" | "erased" | "pruned" | "cutAnswer" | "newCall" | "unknownProfile" | "unknownQueue" | "unknownSilence" | "outdated" | "slowScript" | "irreproducible" | "tooLong";
            /** @description The one that the reason is about. */
            tool?: string;
        };
        Spread: {
            /**
             * Format: int64
             * @description How many were measured. With none, the others are 0.
             */
            count: number;
            /** Format: double */
            mean: number;
            /** Format: double */
            median: number;
            /**
             * Format: double
             * @description Nine in ten took this long at most.
             */
            p90: number;
        };
        Standing: {
            /** @description That agent has a message to answer. */
            agentOwes?: boolean;
            /** @description The key of an outside event. */
            awaits?: string;
            /** @description Absent if no session is open. */
            block?: string;
            contact: components["schemas"]["Customer"];
            flow?: string;
            frozen?: boolean;
            handoff?: components["schemas"]["Holder"];
            /** Format: date-time */
            now: string;
            /** @description Those of the agent that has the conversation. */
            outcomes?: string[];
            /** @description Of a session that has ended, the last known. */
            variables?: {
                [key: string]: unknown;
            };
            /** Format: date-time */
            wakeAt?: string;
        };
        StartRequestBody: {
            /** @description By default the flow's start. */
            block?: string;
            channel: string;
            /** @description By default the session's flow, or else the channel's. Its latest version is used. */
            flow?: string;
            /** @description For a contact that has no name yet. */
            name?: string;
            phone: string;
            variables?: {
                [key: string]: unknown;
            };
        };
        StartTicketRequestBody: {
            channel: string;
            /** @description For a contact that has no name yet. */
            name?: string;
            phone: string;
            /** @description By default, none. */
            queue?: string;
            template: components["schemas"]["Template"];
        };
        Status: {
            /** @description There is no admin yet: a core process printed a set-up link as it started. */
            needsSetup: boolean;
        };
        Step: {
            block: string;
            error?: string;
            exit?: string;
            flow: string;
            resumed?: boolean;
            /** Format: int64 */
            version: number;
        };
        StreamGroup: {
            /** Format: int64 */
            consumers: number;
            /**
             * Format: int64
             * @description Those that it gave up, and that have not been replayed.
             */
            deadLetters: number;
            /**
             * Format: int64
             * @description The longest wait of an entry that could run.
             */
            delayMs: number;
            /**
             * Format: int64
             * @description Held by a rate limit or a pause.
             */
            gated: number;
            group: string;
            /**
             * Format: int64
             * @description Entries finished so far. It starts again if Redis is wiped.
             */
            handled: number;
            /**
             * Format: int64
             * @description Entries not yet read.
             */
            lag: number;
            lagEstimated?: boolean;
            /**
             * Format: int64
             * @description The age of the oldest unfinished entry.
             */
            oldestMs: number;
            /**
             * Format: int64
             * @description Entries read and not finished: running, ready, waiting, gated, or behind another of their conversation.
             */
            pending: number;
            /**
             * Format: double
             * @description Entries finished a second.
             */
            rate?: number;
            /**
             * Format: int64
             * @description For a consumer that has room.
             */
            ready: number;
            /** @description Those that consume it. Empty for another program's group. */
            roles: string[];
            /** Format: int64 */
            running: number;
            /**
             * @description Its place on the way from a customer's message to the reply.
             * @enum {string}
             */
            stage: "route" | "answer" | "send" | "beside";
            /**
             * @description Without a consumer it is stopped or, if it has work, unattended. It is behind from a delay of 5 s.
             * @enum {string}
             */
            state: "ok" | "stopped" | "behind" | "unattended";
            stream: string;
            /**
             * Format: int64
             * @description For a time, such as that of a retry.
             */
            waiting: number;
        };
        StreamMap: {
            /**
             * Format: date-time
             * @description By Redis's clock, as are all ages.
             */
            at: string;
            /**
             * Format: int64
             * @description Those that are stored and have not been replayed.
             */
            deadLetters: number;
            /** @description flowai's, and then those of other programs. */
            groups: components["schemas"]["StreamGroup"][];
            pausedChannels: components["schemas"]["PausedChannel"][];
            /** @description Oldest first. */
            processes: components["schemas"]["LiveProcess"][];
            /**
             * Format: int64
             * @description Absent if there is no limit.
             */
            redisMaxMemory?: number;
            /**
             * Format: int64
             * @description In bytes. Absent if Redis does not tell.
             */
            redisMemory?: number;
            /** Format: int64 */
            timers: number;
        };
        Suggestion: {
            text: string;
        };
        TakeOverRequestBody: {
            /** @description By default, none. */
            queue?: string;
        };
        Template: {
            body?: components["schemas"]["Parameter"][];
            buttons?: components["schemas"]["TemplateButton"][];
            header?: components["schemas"]["Parameter"][];
            headerMedia?: components["schemas"]["Media"];
            language: string;
            name: string;
        };
        TemplateButton: {
            payload?: string;
            url?: string;
        };
        TemplateCheck: {
            faults: components["schemas"]["TemplateFault"][];
        };
        TemplateDeletion: {
            /**
             * Format: int64
             * @description How many languages.
             */
            deleted: number;
        };
        TemplateDraft: {
            /** @description MARKETING, UTILITY or AUTHENTICATION. */
            category: string;
            /** @description A list, passed to Meta as it is. */
            components: unknown;
            /** @description Such as pt_BR. */
            language: string;
            name: string;
            /** @description positional ({{1}}, the default) or named ({{first_name}}). */
            parameter_format?: string;
        };
        TemplateExample: {
            /** @enum {string} */
            format: "IMAGE" | "VIDEO" | "DOCUMENT";
            /** @description For example.header_handle. */
            handle: string;
        };
        TemplateFault: {
            /** @description Such as components[1].text. */
            field: string;
            message: string;
            /** @description A name for programs, such as edge-variable. */
            rule: string;
        };
        TemplateSync: {
            /**
             * Format: int64
             * @description How many that it no longer has were removed here.
             */
            removed: number;
            /**
             * Format: int64
             * @description How many templates Meta has.
             */
            synced: number;
        };
        TestRequestBody: {
            /** @description In any spelling, like those of the list. */
            phone: string;
        };
        Ticket: {
            /** @description The agents that an AI ticket has had, the latest last. */
            agentChain?: string[];
            /** Format: date-time */
            assignedAt?: string;
            assignee?: components["schemas"]["Person"];
            /**
             * Format: date-time
             * @description Since when the customer has been waiting for a person's word.
             */
            awaitingSince?: string;
            breached?: ("firstResponse" | "resolution")[];
            /** @description The fault that brought it here, such as a flow's error. */
            cause?: string;
            channel: string;
            /** @enum {string} */
            channelType: "whatsapp" | "instagram" | "webchat";
            chatId: string;
            closeReason?: string;
            /** Format: date-time */
            closedAt?: string;
            contact: components["schemas"]["TicketContact"];
            /** Format: date-time */
            firstResponseAt?: string;
            /** Format: date-time */
            firstResponseDue?: string;
            /**
             * Format: double
             * @description Counted from the ticket's opening.
             */
            firstResponseSeconds?: number;
            /** Format: date-time */
            heldUntil?: string;
            id: string;
            /** @enum {string} */
            kind: "human" | "ai";
            /** Format: int64 */
            number: number;
            /** @enum {string} */
            openReason: "human_handoff" | "error" | "takeover" | "outbound" | "app_reply" | "agent_block";
            /** Format: date-time */
            openedAt: string;
            /** @description Its last message. */
            preview?: components["schemas"]["Preview"];
            /** Format: int64 */
            priority: number;
            /** @description Empty for a ticket that is everybody's to take. */
            queue: string;
            /**
             * Format: int64
             * @description The customer's mark, from 1 to 5.
             */
            rating?: number;
            /** Format: date-time */
            resolutionDue?: string;
            sessionId: string;
            /**
             * @description An open AI ticket is active.
             * @enum {string}
             */
            status: "waiting" | "assigned" | "held" | "active" | "closed";
            /** @description Written by a model. */
            summary?: string;
            tags: string[];
            /** Format: int64 */
            unread: number;
            /** Format: date-time */
            updatedAt: string;
            /** Format: date-time */
            windowClosesAt?: string;
            /** @description Whether a person may write without a template. */
            windowOpen: boolean;
        };
        TicketContact: {
            id: string;
            name: string;
            phone?: string;
        };
        TicketCounts: {
            /**
             * Format: int64
             * @description With agents.
             */
            ai: number;
            /** Format: int64 */
            mine: number;
            /**
             * Format: int64
             * @description With people.
             */
            open: number;
            /**
             * Format: int64
             * @description Messages, in the caller's own tickets.
             */
            unread: number;
            /** Format: int64 */
            waiting: number;
        };
        TicketEvent: {
            /** @description Who did it. Absent if the desk did by itself. */
            actor?: string;
            /** Format: date-time */
            createdAt: string;
            id: string;
            /** @enum {string} */
            kind: "opened" | "assigned" | "requeued" | "transferred" | "held" | "resumed" | "note" | "breached" | "closed" | "rated";
            /** @description By kind: the open reason, the assignee, why it was requeued, the queue, the end of the hold, the target, the close reason, or the mark. */
            subject?: string;
            /** @description A private note. */
            text?: string;
            ticketId: string;
        };
        Timeline: {
            channelType: string;
            /** @description Each cause comes before its effects. */
            steps: components["schemas"]["TimelineStep"][];
        };
        TimelineBlock: {
            conditions?: components["schemas"]["TimelineCondition"][];
            /** @description As in a turn's steps. Absent if it was not left. */
            exit?: string;
            flow: string;
            name: string;
            /** @description The session was already in it. */
            resumed?: boolean;
            /**
             * @description What the block stops for, if it was not left.
             * @enum {string}
             */
            stop?: "input" | "event" | "humanAttendance" | "agent";
            title?: string;
            /** Format: int64 */
            version: number;
        };
        TimelineCall: {
            /** Format: int64 */
            attempts?: number;
            method?: string;
            request?: string;
            response?: string;
            /** Format: int64 */
            status?: number;
            url?: string;
        };
        TimelineCondition: {
            held: boolean;
            when: string;
        };
        TimelineMessage: {
            id: string;
            /** @description Tries first, then statuses in their own order, however they came. */
            journey?: components["schemas"]["TimelineMilestone"][];
            /**
             * @description journey: only the latest status was kept then. setbacks: any further ones were not kept.
             * @enum {string}
             */
            missing?: "journey" | "setbacks";
            /**
             * Format: int64
             * @description How long its flow had it wait.
             */
            pauseMs?: number;
            /**
             * Format: date-time
             * @description When the provider says that an inbound message was written.
             */
            providerAt?: string;
            providerId?: string;
            resent?: boolean;
            text: string;
            type: string;
        };
        TimelineMilestone: {
            /**
             * Format: date-time
             * @description When it happened here, or we were told of it.
             */
            at?: string;
            /** @description The receipt was a later message's. */
            covered?: boolean;
            failure?: components["schemas"]["Failure"];
            /**
             * Format: date-time
             * @description When the provider says that it happened.
             */
            providerAt?: string;
            /**
             * Format: int64
             * @description How long the next try was put off.
             */
            waitMs?: number;
            /** @enum {string} */
            what: "begun" | "refused" | "unreachable" | "inDoubt" | "accepted" | "sent" | "failed" | "delivered" | "read" | "played";
        };
        TimelineStep: {
            /**
             * Format: date-time
             * @description By our clock. Absent if it is not recorded.
             */
            at?: string;
            block?: components["schemas"]["TimelineBlock"];
            call?: components["schemas"]["TimelineCall"];
            /** @description flow: the kind of event. agentEnd: the outcome. author: person, outside, queue, campaign, campaignTest, notice or comment. deadLetter: the stream. gap: unrecorded, pruned, revoked, restricted, origin or replies. */
            cause?: string;
            /** @description An error, a reason, a note or a comment. */
            detail?: string;
            /** Format: int64 */
            durationMs?: number;
            failed?: boolean;
            /** @enum {string} */
            kind: "arrival" | "stored" | "answersNotice" | "ignored" | "wish" | "waiting" | "desk" | "flow" | "block" | "variables" | "frozen" | "tool" | "agent" | "model" | "note" | "agentEnd" | "handoff" | "author" | "reply" | "deadLetter" | "gap";
            message?: components["schemas"]["TimelineMessage"];
            /** @description Of the flow, tool, agent, model, queue, user, campaign, template or rule. */
            name?: string;
            opening?: components["schemas"]["Opening"];
            /** @description The id of the agent's turn, ticket, campaign or dead letter, if the caller may read that. */
            ref?: string;
            /**
             * Format: date-time
             * @description Of a dead letter.
             */
            replayedAt?: string;
            /** @description Sensitive values are masked. */
            variables?: {
                [key: string]: unknown;
            };
            /**
             * Format: int64
             * @description Of a flow.
             */
            version?: number;
        };
        Tool: {
            description?: string;
            name: string;
            parameters: unknown;
        };
        ToolChoice: {
            /** @description Of a typed answer: JSON, or else text. */
            body?: string;
            /** @description Makes the call, whatever that changes. */
            real?: boolean;
            /**
             * Format: int64
             * @description Of a typed answer. By default, 200.
             */
            status?: number;
        };
        ToolTrial: {
            /** @description The whole body. */
            answer: string;
            /** Format: int64 */
            attempts: number;
            /** Format: int64 */
            durationMs: number;
            error?: string;
            headers: {
                [key: string]: string;
            };
            method: string;
            /** @description The first 4 KiB of the body. */
            request: string;
            /**
             * Format: int64
             * @description 0 if no answer came.
             */
            status: number;
            url: string;
        };
        ToolTrialRequest: {
            arguments?: {
                [key: string]: unknown;
            };
            /** @description The saved tool whose secrets stand in for those left out, while they go to the same addresses. */
            name?: string;
            /** @description As for PUT /resources/Tool/{name}. */
            spec: unknown;
        };
        ToolUse: {
            arguments?: {
                [key: string]: unknown;
            };
            body?: unknown;
            error?: string;
            /** @enum {string} */
            from?: "sample" | "typed" | "real";
            /** Format: int64 */
            status?: number;
            tool: string;
        };
        TrafficReport: {
            arrows: components["schemas"]["ArrowTraffic"][];
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            blocks: components["schemas"]["BlockTraffic"][];
            /** Format: date */
            from: string;
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
        };
        Transfer: {
            /** @description Private. */
            note?: string;
            /** @description By default, the one it is in. */
            queue?: string;
            /** @description Who gets it. By default it joins the queue's line. */
            userId?: string;
        };
        Trial: {
            /** @description The agent that the conversation begins with. */
            agent: string;
            /**
             * @description By default, whatsapp.
             * @enum {string}
             */
            channelType?: "whatsapp" | "instagram" | "webchat";
            contactName?: string;
            /** @description The contact's. */
            fields?: {
                [key: string]: unknown;
            };
            phone?: string;
            /** @description Lets tools that change something really run. Those that only read always do. */
            runWrites?: boolean;
            /** @description A draft that stands in for that agent, as in PUT /resources. */
            spec?: unknown;
            /** @description From the answer before. Without it, a conversation begins. */
            state?: string;
            text: string;
            /** @description The flow's. */
            variables?: {
                [key: string]: unknown;
            };
        };
        TrialResult: {
            agentChain: string[];
            detail: components["schemas"]["Detail"];
            discreetFailure?: string;
            failure?: string;
            note?: string;
            outcome?: string;
            queue?: string;
            replies?: components["schemas"]["Content"][];
            state: string;
            values?: {
                [key: string]: unknown;
            };
        };
        Turn: {
            changed?: {
                [key: string]: unknown;
            };
            /** @description changed and error are withheld: the chat has been in a restricted queue that the caller is not in. */
            concealed?: boolean;
            /** Format: date-time */
            createdAt: string;
            /** @description Why the flow froze. */
            error?: string;
            id: string;
            /** @description The kind of event: userInput, timer, externalJump, … */
            kind: string;
            messageId?: string;
            opening?: components["schemas"]["Opening"];
            steps?: components["schemas"]["Step"][];
        };
        Usage: {
            /** Format: int64 */
            cached?: number;
            /** Format: int64 */
            input: number;
            /** Format: int64 */
            output: number;
            /** Format: int64 */
            reasoning?: number;
        };
        User: {
            /** Format: int64 */
            capacity: number;
            /** Format: date-time */
            createdAt: string;
            disabled: boolean;
            email: string;
            id: string;
            name: string;
            /** @enum {string} */
            presence: "online" | "break" | "offline";
            /** @enum {string} */
            role: "admin" | "supervisor" | "attendant";
        };
        UserChange: {
            /** Format: int64 */
            capacity?: number;
            disabled?: boolean;
            name?: string;
            password?: string;
            /** @enum {string} */
            role?: "admin" | "supervisor" | "attendant";
        };
        ValueSeries: {
            counts: number[];
            /** Format: int64 */
            total: number;
            /** @description Empty where it had none. What is not text is in JSON. */
            value: string;
        };
        VolumeReport: {
            /**
             * Format: int64
             * @description About how many stored rows have still to be counted. Unless it is 0, the figures may fall short: ask again.
             */
            backlog: number;
            channels: components["schemas"]["ChannelVolume"][];
            conversations: components["schemas"]["Series"];
            /** Format: date */
            from: string;
            in: components["schemas"]["Series"];
            out: components["schemas"]["Series"];
            /** @description The first day of each, or the local time of an hour. */
            periods: string[];
            /** @enum {string} */
            step: "hour" | "day" | "week" | "month";
            timezone: string;
            /** Format: date */
            to: string;
        };
        WantedValue: {
            files: string[];
            name: string;
            /** @description Its name is that of a credential. */
            secret?: boolean;
        };
        YamlRequestBody: {
            /** @description A Flow resource without its kind and name, valid or not. */
            definition: unknown;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listAgentTurns: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                chatId?: string;
                ticketId?: string;
                agent?: string;
                outcome?: "answered" | "ended" | "handedOver" | "outdated" | "overruled" | "fellBack" | "takenOver";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageAgentTurn"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getAgentTurn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AgentTurn"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getAI: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Capabilities"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    tryAgent: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Trial"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrialResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listAlerts: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                status?: "open" | "resolved" | "all";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageAlert"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getAlertDestinations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AlertDestinations"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    sendTestAlert: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AlertTest"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    resolveAlert: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Alert"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listAPIKeys: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageAPIKey"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    createAPIKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAPIKey"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedAPIKey"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listScopes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageString"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    revokeAPIKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listAudit: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                actor?: string;
                action?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageAuditEntry"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    logInByLink: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LinkRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    logIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Credentials"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    logOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    setUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetUpRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getAuthStatus: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listCampaigns: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageCampaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    createCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CampaignSettings"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listCampaignFlows: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageString"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    replaceCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CampaignSettings"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    deleteCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    cancelCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    pauseCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    previewCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CampaignSettings"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CampaignPreview"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listRecipients: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                status?: "pending" | "queued" | "skipped" | "accepted" | "sent" | "failed" | "delivered" | "read" | "replied";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageCampaignRecipient"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    importRecipients: {
        parameters: {
            query?: {
                /** @description The header of the phones. By default it is found. */
                phoneColumn?: string;
                /** @description Of a workbook. By default, the first with phones. */
                sheet?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    clearRecipients: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadRecipients: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    resumeCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    retryCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CampaignRetry"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    addSegment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SegmentRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SegmentReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    startCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Campaign"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    testCampaign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TestRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CampaignTest"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listCannedReplies: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageCannedReply"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listChannels: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageChannelSummary"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    checkChannel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChannelCheck"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getFormSetup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FormSetup"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    registerFormKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FormKey"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listTemplates: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description Only the template of this name. */
                template?: string;
                language?: string;
                status?: string;
            };
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageMessageTemplate"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    createTemplate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TemplateDraft"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessageTemplate"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    checkTemplate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TemplateDraft"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TemplateCheck"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    uploadTemplateExample: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TemplateExample"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    syncTemplates: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TemplateSync"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    deleteTemplate: {
        parameters: {
            query?: {
                /** @description Without it, every language is deleted. */
                language?: string;
            };
            header?: never;
            path: {
                /** @description A WhatsApp channel. */
                name: string;
                template: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TemplateDeletion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listChats: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description Only the chats of this channel. */
                channel?: string;
                /** @description Only the chats of this number. */
                phone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageChat"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getChat: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Chat"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listMessages: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description asc is oldest first. */
                order?: "asc" | "desc";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageMessage"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getTimeline: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Timeline"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    takeOverChat: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TakeOverRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listTicketEvents: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageTicketEvent"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listTurns: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageTurn"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listCommentActivations: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                channel?: string;
                rule?: string;
                /** @description Meta's id of a post or live. */
                post?: string;
                outcome?: "done" | "partial" | "skipped" | "failed" | "unconfirmed";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageCommentActivation"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    tryCommentRule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CommentTrialRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommentTrial"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listContacts: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description A ContactFilter in JSON. */
                filter?: string;
                /** @description A segment's id or name, in place of filter. */
                segment?: string;
                /** @description Takes the place of the filter's. */
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageListedContact"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    createContact: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewContact"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    countContacts: {
        parameters: {
            query?: {
                /** @description A ContactFilter in JSON. */
                filter?: string;
                /** @description A segment's id or name, in place of filter. */
                segment?: string;
                /** @description Takes the place of the filter's. */
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactCount"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    exportContacts: {
        parameters: {
            query?: {
                /** @description A ContactFilter in JSON. */
                filter?: string;
                /** @description A segment's id or name, in place of filter. */
                segment?: string;
                /** @description Takes the place of the filter's. */
                search?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    importContacts: {
        parameters: {
            query?: {
                /** @description The header of the phones. By default it is found. */
                phoneColumn?: string;
                /** @description Of a workbook. By default, the first with phones. */
                sheet?: string;
                /** @description The country of phones that have no country code. */
                defaultRegion?: string;
                /** @description By default it is found. */
                nameColumn?: string;
                /** @description Headers to ignore. Other columns become fields. */
                skipColumns?: string[];
                /** @description Given to everybody. */
                tags?: string[];
                /** @description Records that these people agreed to marketing, and where. Opt-outs stand. */
                consentSource?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AcceptedImport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getContactImport: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactImport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getContactVocabulary: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactVocabulary"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getContact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    erasePerson: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErasureState"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    changeContact: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ContactChange"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    recordConsent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Consent"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    withdrawConsent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    exportPerson: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    mergeContacts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ContactMerge"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    optOut: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    optIn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ContactProfile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listDeadLetters: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description A letter is open until it is replayed. All by default. */
                status?: "open" | "replayed" | "all";
                /** @description With or without its stream: prefix, or none. */
                stream?: string;
                group?: string;
                /** @description A part of the cause. */
                cause?: string;
                /** @description Leave out the payloads. */
                brief?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageDeadLetter"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    countDeadLetters: {
        parameters: {
            query?: {
                /** @description A letter is open until it is replayed. All by default. */
                status?: "open" | "replayed" | "all";
                /** @description With or without its stream: prefix, or none. */
                stream?: string;
                group?: string;
                /** @description A part of the cause. */
                cause?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeadLetterCounts"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    discardDeadLetters: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DeadLetterChoice"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeadLetterResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    replayDeadLetters: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DeadLetterChoice"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeadLetterResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getDeadLetter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeadLetter"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    discardDeadLetter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    replayDeadLetter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeadLetter"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getDesk: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Desk"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    setPresence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A user's id, or me. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Presence"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Presence"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getDeskFigures: {
        parameters: {
            query?: {
                /** @description By default, 24 hours ago. */
                since?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageQueueFigures"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    keepPresence: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Presence"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    postEvent: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key within 7 days does nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NotifyRequestBody"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "upload-file": {
        parameters: {
            query?: {
                /** @description The file's name, which a customer sees on a document. */
                name?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FilesFile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "get-file": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FilesFile"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "get-file-content": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listFlows: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageFlowSummary"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    previewFlowMessage: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessagePreview"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getFlow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowVersion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    checkFlow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CheckRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowCheck"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getDraft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    saveDraft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SaveRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    discardDraft: {
        parameters: {
            query?: {
                /** @description If given, the draft must still be at this revision. */
                revision?: number;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    publishFlow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PublishRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowVersion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    replayFlow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FlowReplay"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReplayReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    rollBackFlow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RollBackRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowVersion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listFlowTests: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageFlowTest"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    saveFlowTest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewFlowTest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowTest"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    runFlowTests: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Candidate"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowTestRun"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    deleteFlowTest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    tryFlow: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FlowTrial"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowTrialResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listFlowVersions: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageFlowVersion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getFlowVersion: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowVersion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    writeFlowAsYAML: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["YamlRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowYAML"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listFormLogs: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                kind?: "exchange" | "health";
                channel?: string;
                endpoint?: string;
                flowId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageFormLog"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listDocuments: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageDocument"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    putDocument: {
        parameters: {
            query?: {
                /** @description That of a text that is not UTF-8 and has no byte order mark, such as windows-1252. */
                charset?: string;
            };
            header?: never;
            path: {
                name: string;
                filename: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    deleteDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                filename: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    searchKnowledge: {
        parameters: {
            query: {
                q: string;
                limit?: number;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageFoundPassage"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    previewList: {
        parameters: {
            query?: {
                /** @description The header of the phones. By default it is found. */
                phoneColumn?: string;
                /** @description Of a workbook. By default, the first with phones. */
                sheet?: string;
                /** @description The country of phones that have no country code. */
                defaultRegion?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ListPreview"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listRejections: {
        parameters: {
            query?: {
                /** @description The header of the phones. By default it is found. */
                phoneColumn?: string;
                /** @description Of a workbook. By default, the first with phones. */
                sheet?: string;
                /** @description The country of phones that have no country code. */
                defaultRegion?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getLLMUsage: {
        parameters: {
            query?: {
                /** @description The first day, in UTC. By default, 29 days before the last. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageSpending"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordRequestBody"];
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listMySessions: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageLoginSession"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    endMySession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "list-notices": {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description One or more, with commas. */
                status?: ("queued" | "sent" | "delivered" | "read" | "answered" | "unanswered" | "failed")[];
                channel?: string;
                reference?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageNotice"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "send-notice": {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key sends nothing, and gets the same notice. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewNotice"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "retry-notices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RetryNoticesRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoticesRetried"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    "get-notice": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notice"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getPrivacy: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PrivacyState"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getReportSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReportSettings"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getBillingReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BillingReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadBillingReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getEventReport: {
        parameters: {
            query: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                name: string;
                property?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadEventReport: {
        parameters: {
            query: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                name: string;
                property?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getEventsReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventsReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadEventsReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getFlowsReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FlowsReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getResolutionReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResolutionReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadResolutionReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getServiceReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                /** @description Only the tickets that are in this queue, or ended in it. */
                queue?: string;
                /** @description The name of a contact's field. */
                field?: string;
                by?: "queue" | "attendant" | "tag" | "field";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ServiceReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadServiceReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                /** @description Only the tickets that are in this queue, or ended in it. */
                queue?: string;
                /** @description The name of a contact's field. */
                field?: string;
                by?: "queue" | "attendant" | "tag" | "field";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadTicketsReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                /** @description Only the tickets that are in this queue, or ended in it. */
                queue?: string;
                /** @description The name of a contact's field. */
                field?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getTrafficReport: {
        parameters: {
            query: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                flow: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrafficReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadTrafficReport: {
        parameters: {
            query: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
                flow: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getVolumeReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VolumeReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    downloadVolumeReport: {
        parameters: {
            query?: {
                /** @description The first day, as 2027-03-09. By default, the one that makes 30 days. */
                from?: string;
                /** @description The last day. By default, today. */
                to?: string;
                /** @description An IANA name. By default, the business's. */
                timezone?: string;
                /** @description The length of each period. */
                step?: "hour" | "day" | "week" | "month";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    importFlows: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    previewImport: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listResources: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description As in files, such as Queue. Only an admin may use any but CannedReply and Break. */
                kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageResource"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description As in files, such as Queue. Only an admin may use any but CannedReply and Break. */
                kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    putResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description As in files, such as Queue. Only an admin may use any but CannedReply and Break. */
                kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResourceChange"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    deleteResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description As in files, such as Queue. Only an admin may use any but CannedReply and Break. */
                kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    search: {
        parameters: {
            query: {
                /** @description Words, or their beginnings, in any order, case and accents; or a phone number. It has no operators. */
                q: string;
                /** @description Of contacts, and of messages. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResults"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listSegments: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageSegment"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    createSegment: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SegmentDraft"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Segment"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    replaceSegment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SegmentDraft"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Segment"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    deleteSegment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    startSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key within 7 days does nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartRequestBody"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description A chat's sessionId. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    jumpSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key within 7 days does nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description A chat's sessionId. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Destination"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    resetSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key within 7 days does nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description A chat's sessionId. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    returnSession: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key within 7 days does nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description A chat's sessionId. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReturnRequestBody"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    setVariables: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key within 7 days does nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description A chat's sessionId. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetRequestBody"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Accepted"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getStreams: {
        parameters: {
            query?: {
                /** @description How long to watch, for the rates. With 0 the answer comes at once, without them. */
                seconds?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StreamMap"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listTickets: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
                /** @description One, or several separated by commas. */
                status?: ("waiting" | "assigned" | "held" | "active" | "closed")[];
                kind?: "human" | "ai";
                queue?: string;
                /** @description A user's id, or me. */
                assignee?: string;
                chatId?: string;
                contactId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageTicket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    startTicket: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key does nothing. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartTicketRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    closeTickets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BulkCloseRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    countTickets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TicketCounts"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    transferTickets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BulkTransferRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkResult"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    getTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    closeTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Closing"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    holdTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HoldRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    replyToTicket: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key does nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Reply"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sent"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    addTicketNote: {
        parameters: {
            query?: never;
            header?: {
                /** @description A request repeated with the same key does nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NoteRequestBody"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    readTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    resumeTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    suggestReply: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Suggestion"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    takeTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    transferTicket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Transfer"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ticket"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    tryTool: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ToolTrialRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ToolTrial"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    listUsers: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The previous page's next. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageUser"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    createUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewUser"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    changeUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UserChange"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
    endUserSessions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ErrorModel"];
                };
            };
        };
    };
}
