package dev.doorbuster.gateway.storefront;

import dev.doorbuster.common.branding.Branding;
import dev.doorbuster.common.request.Ids;
import java.net.URI;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers for the files that the site has, and leaves every other request to the routes that follow. */
@Component
@ConditionalOnBooleanProperty(name = "doorbuster.storefront", matchIfMissing = true)
class SiteRoutes implements RouterFunction<ServerResponse> {
    private static final Pattern GZIP = Pattern.compile("(?i)\\bgzip\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))");

    private final Site site;
    private final StorefrontSettings settings;
    private final LiveBranding branding;
    private final String assetPolicy;

    SiteRoutes(StorefrontSettings settings, LiveBranding branding) {
        this.site = new Site(settings.storefrontDir());
        this.settings = settings;
        this.branding = branding;
        this.assetPolicy = settings.contentSecurityPolicy(Branding.NONE);
    }

    @Override
    public Mono<HandlerFunction<ServerResponse>> route(ServerRequest request) {
        String path = request.path();
        boolean reads =
                request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
        if (!reads || !path.startsWith("/") || path.startsWith("/api/")) {
            return Mono.empty();
        }
        if (path.equals("/admin")) {
            return Mono.just(any ->
                    ServerResponse.permanentRedirect(URI.create("/admin/")).build());
        }
        return site.find(path)
                .map(file -> matched -> file.isPage() ? sendPage(matched, file) : sendAsset(matched, file));
    }

    /**
     * A page's policy names the hosts of pictures, which an admin can change. So a browser asks for the page each time,
     * and a new policy counts as a new version of it.
     */
    private Mono<ServerResponse> sendPage(ServerRequest request, SiteFile page) {
        return branding.read()
                .map(settings::contentSecurityPolicy)
                .flatMap(policy -> send(request, page, policy, Ids.hash(page.hash() + policy), CacheControl.noCache()));
    }

    private Mono<ServerResponse> sendAsset(ServerRequest request, SiteFile file) {
        return send(request, file, assetPolicy, file.hash(), site.cacheControl());
    }

    private static Mono<ServerResponse> send(
            ServerRequest request, SiteFile file, String policy, String version, CacheControl cacheControl) {
        String accepted = String.join(",", request.headers().header(HttpHeaders.ACCEPT_ENCODING));
        boolean gzip = file.shrinks() && GZIP.matcher(accepted).find();
        ServerResponse.BodyBuilder response = ServerResponse.ok()
                .contentType(file.type())
                // Weak, since it stands for both encodings.
                .eTag("W/\"" + version + "\"")
                .cacheControl(cacheControl)
                .varyBy(HttpHeaders.ACCEPT_ENCODING)
                .header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Opener-Policy", "same-origin");
        if (gzip) {
            response.header(HttpHeaders.CONTENT_ENCODING, "gzip");
        }
        return response.bodyValue(file.bytes(gzip));
    }
}
