package channels

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

func passed(name, format string, args ...any) ChannelProbe {
	return ChannelProbe{Name: name, OK: true, Detail: fmt.Sprintf(format, args...)}
}

func failed(name, format string, args ...any) ChannelProbe {
	return ChannelProbe{Name: name, Detail: fmt.Sprintf(format, args...)}
}

func (p ChannelProbe) naming(found string) ChannelProbe {
	p.Found = found
	return p
}

// aboutObject reports whether Meta took the token, and refused for what was asked: it does not exist, or is not the token's to see.
func aboutObject(err error) bool {
	const notAllowed, invalidParameter, firstPermission, lastPermission, unknownAlias = 10, 100, 200, 299, 803
	refusal, refused := errors.AsType[*meta.Refusal](err)
	return refused && (slices.Contains([]int{notAllowed, invalidParameter, unknownAlias}, refusal.Code) ||
		refusal.Code >= firstPermission && refusal.Code <= lastPermission)
}

// refused gives the advice if Meta's answer is about the object. Otherwise nothing is known against the settings.
func refused(name string, err error, advice string) ChannelProbe {
	if aboutObject(err) {
		return failed(name, "%s Meta said: %v", advice, err)
	}
	return failed(name, "Meta could not be asked (%v). See that this server can reach Meta, and try again in a minute.", err)
}

// tokenProbe judges the token by the first call made with it.
func tokenProbe(err error, whereToGetOne string) ChannelProbe {
	if refusesToken(err) {
		return failed("token", "The access token is wrong or has expired. %s Meta said: %v", whereToGetOne, err)
	}
	if err != nil && !aboutObject(err) {
		return refused("token", err, "")
	}
	return passed("token", "Meta accepts the access token.")
}

// Probe asks Meta all that can be asked about a channel's settings. A web chat has nothing.
func (read Reader) Probe(ctx context.Context, c *resource.Channel) []ChannelProbe {
	switch c.Type {
	case resource.ChannelWhatsApp:
		return read.checkWhatsApp(ctx, c)
	case resource.ChannelInstagram:
		return read.checkInstagram(ctx, c)
	}
	return []ChannelProbe{}
}

func (read Reader) checkWhatsApp(ctx context.Context, c *resource.Channel) []ChannelProbe {
	var number struct {
		Phone string `json:"display_phone_number"`
		Name  string `json:"verified_name"`
	}
	err := read(ctx, c, c.PhoneNumberID+"?fields=display_phone_number,verified_name", &number)
	token := tokenProbe(err, "Make a permanent one in Business settings, under System users, "+
		"with the permissions whatsapp_business_messaging and whatsapp_business_management.")
	if !token.OK {
		return []ChannelProbe{token}
	}
	found := passed("number", "%s, shown as %s.", number.Phone, number.Name).naming(number.Phone + " (" + number.Name + ")")
	if err != nil {
		found = refused("number", err, "The token reaches no number with this id. Copy the Phone number ID, not the number itself, "+
			"from the app's WhatsApp API Setup page, and give the token's system user access to the account.")
	}

	numbers, err := read.numbersOf(ctx, c)
	switch {
	case err != nil:
		return []ChannelProbe{token, found, refused("waba", err, "The token reaches no business account with this id. Copy the WhatsApp Business Account ID "+
			"from the app's WhatsApp API Setup page, and give the token the permission whatsapp_business_management.")}
	case !slices.Contains(numbers, c.PhoneNumberID):
		return []ChannelProbe{token, found, failed("waba", "This business account does not have the number. The ids of its numbers are: %s. "+
			"Use one of them, or the id of the account that has the number.", strings.Join(numbers, ", "))}
	}
	return []ChannelProbe{token, found, passed("waba", "The business account has the number."), read.checkSubscription(ctx, c)}
}

// numbersOf lists the ids of the numbers in a channel's business account.
func (read Reader) numbersOf(ctx context.Context, c *resource.Channel) (ids []string, err error) {
	for query := (url.Values{"fields": {"id"}, "limit": {"100"}}); ; {
		var page struct {
			Data   []struct{ ID string }
			Paging struct {
				Next    string
				Cursors struct{ After string }
			}
		}
		if err := read(ctx, c, c.WabaID+"/phone_numbers?"+query.Encode(), &page); err != nil {
			return nil, err
		}
		for _, number := range page.Data {
			ids = append(ids, number.ID)
		}
		if page.Paging.Next == "" || len(page.Data) == 0 {
			return ids, nil
		}
		query.Set("after", page.Paging.Cursors.After)
	}
}

func (read Reader) checkSubscription(ctx context.Context, c *resource.Channel) ChannelProbe {
	var apps struct {
		Data []struct {
			App struct{ Name string } `json:"whatsapp_business_api_data"`
		}
	}
	if err := read(ctx, c, c.WabaID+"/subscribed_apps", &apps); err != nil {
		return refused("subscription", err, "The token may not read the account's apps. Give it the permission whatsapp_business_management.")
	}
	if len(apps.Data) == 0 {
		return failed("subscription", "No app is subscribed to the business account, so no message will arrive. "+
			"Subscribe yours by calling POST /%s/subscribed_apps with this token, for instance in Meta's Graph API Explorer.", c.WabaID)
	}
	names := make([]string, len(apps.Data))
	for i, subscribed := range apps.Data {
		names[i] = subscribed.App.Name
	}
	listed := strings.Join(names, ", ")
	return passed("subscription", "The account's webhooks go to: %s.", listed).naming(listed)
}

func (read Reader) checkInstagram(ctx context.Context, c *resource.Channel) []ChannelProbe {
	var owner struct {
		// With Instagram Login. The node's own id is another, which webhooks do not carry.
		UserID   json.Number `json:"user_id"`
		Username string
		// With Facebook Login.
		Linked struct{ ID, Username string } `json:"instagram_business_account"`
	}
	path, getOne := "me?fields=user_id,username", "Generate one on the app's Instagram API setup page. A token from Facebook Login also needs the Page's id."
	advice := "The token may not read its own account. Give it the permission instagram_business_basic."
	if c.PageID != "" {
		path, getOne = c.PageID+"?fields="+url.QueryEscape("instagram_business_account{id,username}"), "Make a Page access token. With a token from Instagram Login, leave the Page's id out."
		advice = "The token reaches no Page with this id. Copy the id from the Page's settings, and use that Page's access token."
	}
	err := read(ctx, c, path, &owner)
	token := tokenProbe(err, getOne)
	id, username := owner.UserID.String(), owner.Username
	if c.PageID != "" {
		id, username = owner.Linked.ID, owner.Linked.Username
	}
	switch {
	case !token.OK:
		return []ChannelProbe{token}
	case err != nil:
		return []ChannelProbe{token, refused("account", err, advice)}
	case id == "":
		return []ChannelProbe{token, failed("account", "The token leads to no professional Instagram account. Make the account professional and, with Facebook Login, link it to the Page.")}
	case id != c.AccountID:
		return []ChannelProbe{token, failed("account", "The token is that of @%s, whose account id is %s. Use that id, or a token of the other account.", username, id)}
	}
	return []ChannelProbe{token, passed("account", "The token is that of @%s.", username).naming("@" + username)}
}
