package dev.doorbuster.gateway.storefront;

import com.google.common.net.InetAddresses;
import dev.doorbuster.common.problem.Problem;
import java.net.InetSocketAddress;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;

/** Lets through only the shop's own pages, or a program, on the machine that the gateway runs on. */
final class LocalCallers {
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(?i)(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])(:[0-9]{1,5})?");

    private LocalCallers() {}

    static void require(ServerHttpRequest request) {
        HttpHeaders headers = request.getHeaders();
        InetSocketAddress peer = request.getRemoteAddress();
        boolean local = peer != null
                && peer.getAddress().isLoopbackAddress()
                && headers.getValuesAsList("X-Forwarded-For").stream().allMatch(LocalCallers::isLoopback);
        // Another site can point its own name at 127.0.0.1, and is then of the same origin as what it calls.
        String host = String.valueOf(headers.getFirst(HttpHeaders.HOST));
        if (!local || !LOOPBACK_HOST.matcher(host).matches()) {
            throw forbidden("Demo sign-in works only on the shop's own machine, at 127.0.0.1 or localhost.")
                    .raise();
        }
        // Sec-Fetch-Site is preferred to Origin, because it is right also behind a proxy that changes the port.
        String site = headers.getFirst("Sec-Fetch-Site");
        String origin = headers.getOrigin();
        if (site != null ? !site.equals("same-origin") : origin != null && !origin.equals("http://" + host)) {
            throw forbidden("Demo sign-in works only from the shop's own pages.")
                    .raise();
        }
    }

    private static boolean isLoopback(String address) {
        return InetAddresses.isInetAddress(address)
                && InetAddresses.forString(address).isLoopbackAddress();
    }

    private static Problem forbidden(String detail) {
        return new Problem(403, "FORBIDDEN", detail, 0);
    }
}
