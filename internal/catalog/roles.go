package catalog

import (
	"slices"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/resource"
)

// NeededRoles lists those that must run somewhere for these resources to work.
func (c *Catalog) NeededRoles() []string {
	gateways := map[string]string{
		resource.ChannelWhatsApp: topology.RoleMetaAPI, resource.ChannelInstagram: topology.RoleIGAPI, resource.ChannelWebchat: topology.RoleWebchat,
	}
	roles := []string{topology.RoleOrchestrator, topology.RoleEngine, topology.RoleCore}
	for _, channel := range c.Channels() {
		roles = append(roles, gateways[channel.Type])
	}
	if len(c.current.Load().agents) > 0 {
		roles = append(roles, topology.RoleAgent)
	}
	slices.Sort(roles)
	return slices.Compact(roles)
}
