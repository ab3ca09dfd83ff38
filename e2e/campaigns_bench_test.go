//go:build linux

package e2e

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/testserver"
)

var (
	importRows    = flag.Int("import-rows", 1_000_000, "the size of BenchmarkCampaignImport's list")
	campaignSends = flag.Int("campaign-sends", 60_000, "the size of BenchmarkCampaignSends's list")
)

// BenchmarkCampaignImport uploads a CSV file of four columns, its phones in no order, to one process with
// all roles. Meanwhile it reads the progress, and a customer talks to the bot, as they did before it.
func BenchmarkCampaignImport(b *testing.B) {
	const budget, budgetMB = time.Minute, 300
	for _, db := range []database{postgres, sqlite} {
		b.Run(string(db), func(b *testing.B) {
			c := startCampaignBench(b, db)
			list, idle := c.list(*importRows), c.talk(func(turns int) bool { return turns < 30 })
			var done atomic.Bool
			var took time.Duration
			var failure error
			began := time.Now()
			go func() {
				defer done.Store(true)
				failure, took = c.request(http.MethodPost, c.path+"/recipients", list, new(struct{})), time.Since(began)
			}()
			percents := map[int]bool{}
			busy := c.talk(func(int) bool {
				if progress := c.read().Import; progress != nil {
					percents[progress.Percent] = true
				}
				return !done.Load()
			})
			c.must(failure)
			peak := c.memory("VmHWM")
			b.ReportMetric(took.Seconds(), "s")
			b.ReportMetric(peak, "MB-peak")
			b.ReportMetric(float64(len(percents)), "steps-of-progress")
			c.reportWaits(idle, busy)
			if total := c.read().Funnel.Total; total != *importRows || took > budget || peak > budgetMB || len(percents) < 2 {
				b.Errorf("%d rows took %v and %.0f MB, with %d steps of progress", total, took, peak, len(percents))
			}
		})
	}
}

// BenchmarkCampaignSends sends to new contacts from a number that may send 1,000 a second, and
// the sandbox posts each status in a webhook of its own. Meanwhile a customer talks to the bot.
func BenchmarkCampaignSends(b *testing.B) {
	for _, statuses := range [][]string{{"sent", "delivered", "read"}, {"delivered"}} {
		b.Run(strings.Join(statuses, "+"), func(b *testing.B) {
			c, total := startCampaignBench(b, postgres), *campaignSends
			c.meta.OnSend(func(sandbox.Message) sandbox.Fault { return sandbox.Fault{Statuses: sandbox.Statuses(statuses...)} })
			c.must(c.request(http.MethodPost, c.path+"/recipients", c.list(total), new(struct{})))
			idle := c.talk(func(turns int) bool { return turns < 30 })
			began, ours, theirs := time.Now(), c.processorTime(c.pid), c.processorTime(os.Getpid())
			c.must(c.request(http.MethodPost, c.path+"/start", nil, new(struct{})))
			busy := c.talk(func(int) bool { f := c.read().Funnel; return f.Pending+f.Queued > 0 })
			sending := time.Since(began)
			for f := c.read().Funnel; f.Delivered < total || len(statuses) > 1 && f.Read < total; f = c.read().Funnel {
				if time.Sleep(100 * time.Millisecond); time.Since(began) > 3*sending+patience {
					b.Fatalf("the funnel stays at %+v", f)
				}
			}
			b.ReportMetric(float64(total)/sending.Seconds(), "sends/s")
			b.ReportMetric(float64(total)/time.Since(began).Seconds(), "with-statuses/s")
			b.ReportMetric((c.processorTime(c.pid)-ours)*1000/float64(total), "flowai-cpu-ms/send")
			b.ReportMetric((c.processorTime(os.Getpid())-theirs)*1000/float64(total), "sandbox-cpu-ms/send")
			b.ReportMetric(c.memory("VmHWM"), "MB-peak")
			c.reportWaits(idle, busy)
			if calls := c.meta.Calls() - len(idle) - len(busy); calls != total {
				b.Errorf("Meta had %d calls for %d recipients", calls, total)
			}
		})
	}
}

// campaignBench is a process with all roles, its Meta, and a draft.
type campaignBench struct {
	*benchGateway
	meta      *sandbox.Sandbox
	key, path string
}

func startCampaignBench(b *testing.B, db database) *campaignBench {
	number := sandbox.Number{Channel: shop, PhoneNumberID: "7001", WabaID: "8001", AccessToken: "token", AppSecret: appSecret}
	c := &campaignBench{}
	c.meta = sandbox.New(sandbox.Options{
		Numbers: func() []sandbox.Number { return []sandbox.Number{number} }, Keep: *campaignSends + 10_000,
		Webhooks: func() []string { return []string{"http://" + c.addr + webhookPath} },
	})
	c.meta.RegisterTemplate(number.WabaID, promo)
	server := httptest.NewServer(c.meta)
	b.Cleanup(server.Close)
	b.Cleanup(c.meta.Close)
	settings := []string{"FLOWAI_META_GRAPH_URL=" + server.URL}
	if db == sqlite {
		settings = append(settings, "FLOWAI_DATABASE_URL=sqlite://"+filepath.Join(b.TempDir(), "flowai.db"))
	}
	c.benchGateway = startBench(b, []string{counterFlow, channel(number, "counter")}, settings, "all")
	c.http.Timeout = 10 * time.Minute
	create := exec.CommandContext(b.Context(), binary, "apikey", "create", "bench")
	create.Env = c.env
	key, err := create.Output()
	c.must(err)
	c.key = strings.TrimSpace(string(key))
	var draft apiCampaign
	c.must(c.request(http.MethodPost, shopTemplates+"/sync", nil, new(struct{})))
	c.must(c.request(http.MethodPost, "/campaigns", strings.NewReader(campaignSettings(byName)), &draft))
	c.path = "/campaigns/" + draft.ID
	return c
}

func (c *campaignBench) request(method, path string, body io.Reader, into any) error {
	request, err := http.NewRequestWithContext(c.b.Context(), method, "http://"+c.addr+"/api/v1"+path, body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		problem, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s", method, path, problem)
	}
	return json.NewDecoder(response.Body).Decode(into)
}

func (c *campaignBench) read() (now apiCampaign) {
	c.must(c.request(http.MethodGet, c.path, nil, &now))
	return now
}

func (c *campaignBench) list(rows int) io.Reader {
	file, err := os.Create(filepath.Join(c.b.TempDir(), "list.csv"))
	c.must(err)
	out := bufio.NewWriter(file)
	fmt.Fprint(out, "Nome;Telefone;Cidade;E-mail\r\n")
	for n := range rows {
		// 7,919 and 10,000,000 share no factor, so no phone comes twice.
		phone := n * 7919 % 10_000_000
		fmt.Fprintf(out, "Cliente Conceição %d;(%d) 98%03d-%04d;São Paulo;cliente%[1]d@shop.example\r\n", n, 11+n%9, phone/10_000, phone%10_000)
	}
	c.must(out.Flush())
	_, err = file.Seek(0, io.SeekStart)
	c.must(err)
	return file // the request closes it
}

// talk has a customer write five times a second, while more says so, and returns each wait for the reply.
func (c *campaignBench) talk(more func(turns int) bool) (waits []time.Duration) {
	chat := c.meta.Chat(shop, sandbox.Customer{Phone: "5521970000000"})
	for more(len(waits)) {
		had, began := len(chat.Received()), time.Now()
		_, err := chat.Send(c.b.Context(), sandbox.Text("oi"))
		c.must(err)
		testserver.Eventually(c.b, "the bot's reply", func() bool { return len(chat.Received()) > had })
		waits = append(waits, chat.Received()[had].At.Sub(began))
		time.Sleep(200 * time.Millisecond) // the workload itself
	}
	return waits
}

func (c *campaignBench) reportWaits(idle, busy []time.Duration) {
	slices.Sort(idle)
	slices.Sort(busy)
	c.b.ReportMetric(idle[len(idle)/2].Seconds()*1000, "reply-ms-idle-p50")
	c.b.ReportMetric(busy[len(busy)/2].Seconds()*1000, "reply-ms-p50")
	c.b.ReportMetric(busy[len(busy)-1].Seconds()*1000, "reply-ms-max")
}

// processorTime is a process's so far, in seconds.
func (c *campaignBench) processorTime(pid int) float64 {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	c.must(err)
	const userField, ticksPerSecond = 13, 100
	var user, system float64
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[userField:], " "), &user, &system)
	c.must(err)
	return (user + system) / ticksPerSecond
}
