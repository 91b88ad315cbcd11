"""The names by which phones can reach this machine."""

import ipaddress
import re
import socket
from collections.abc import Iterable

import ifaddr

# The adapters of containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|vnic|lx[cd]br|incusbr|cni|podman|bridge|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect|loopback|bluetooth",
    re.IGNORECASE,
)


def lan_names(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The addresses, best first, and then the names. A real adapter beats a virtual one, then a home network wins."""
    ranked = []
    for adapter in adapters:
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append(((virtual, not text.startswith("192.168."), not text.startswith("10.")), text))
    name = socket.gethostname().lower()
    return [
        *(text for _, text in sorted(ranked, key=lambda each: each[0])),
        f"{name.removesuffix('.local')}.local",
        name,
    ]
