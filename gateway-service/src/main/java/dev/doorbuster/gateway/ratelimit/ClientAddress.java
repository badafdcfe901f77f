package dev.doorbuster.gateway.ratelimit;

import dev.doorbuster.gateway.limits.AddressRange;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import org.springframework.stereotype.Component;

/** Starts at the socket's peer, and believes {@code X-Forwarded-For} only as far as trusted proxies wrote it. */
@Component
class ClientAddress {
    private final List<AddressRange> trusted;

    ClientAddress(ProxySettings settings) {
        this.trusted = settings.trustedProxies().stream()
                .map(cidr -> AddressRange.parse(cidr)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "DOORBUSTER_TRUSTED_PROXIES must list ranges such as 10.0.0.0/8, not " + cidr)))
                .toList();
    }

    InetAddress of(InetAddress peer, List<String> forwardedFor) {
        InetAddress client = peer;
        String hops = String.join(",", forwardedFor);
        for (int end = hops.length(); end > 0 && isTrusted(client); ) {
            int comma = hops.lastIndexOf(',', end - 1);
            InetAddress next = NetUtil.createInetAddressFromIpAddressString(
                    hops.substring(comma + 1, end).trim());
            if (next == null) {
                break;
            }
            client = next;
            end = comma;
        }
        return client;
    }

    /** An IPv6 customer has a whole /64 to pick addresses from. */
    static String key(InetAddress address) {
        byte[] bytes = address.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 8));
    }

    private boolean isTrusted(InetAddress address) {
        for (AddressRange range : trusted) {
            if (range.contains(address)) {
                return true;
            }
        }
        return false;
    }
}
