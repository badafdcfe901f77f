package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.sun.net.httpserver.HttpServer;
import dev.doorbuster.cli.host.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** An OIDC provider's keys on loopback, and access tokens with the claims that Keycloak gives by default. */
final class LoginProvider implements AutoCloseable {
    private static final String ISSUER = "https://login.shop.example/realms/shop";

    private final JWK rsa;
    private final JWK ec;
    private final HttpServer server;

    LoginProvider() throws IOException, JOSEException {
        rsa = new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
        ec = new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate();
        byte[] keys = new JWKSet(List.of(rsa, ec)).toString().getBytes(UTF_8);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, keys.length);
            exchange.getResponseBody().write(keys);
            exchange.close();
        });
        server.start();
    }

    Map<String, String> settings() {
        return Map.ofEntries(
                Map.entry(
                        "DOORBUSTER_JWKS_URL",
                        "http://127.0.0.1:" + server.getAddress().getPort()),
                Map.entry("DOORBUSTER_JWT_ISSUER", ISSUER),
                Map.entry("DOORBUSTER_JWT_AUDIENCE", "doorbuster"),
                Map.entry("DOORBUSTER_JWT_ROLES_CLAIM", "realm_access.roles"));
    }

    UnaryOperator<String> login(JWSAlgorithm algorithm) throws JOSEException {
        JWK key = algorithm.equals(JWSAlgorithm.RS256) ? rsa : ec;
        JWSHeader header = new JWSHeader.Builder(algorithm)
                .type(JOSEObjectType.JWT)
                .keyID(key.getKeyID())
                .build();
        JWSSigner signer = new DefaultJWSSignerFactory().createJWSSigner(key, algorithm);
        return user -> token(user, header, signer);
    }

    private static String token(String user, JWSHeader header, JWSSigner signer) {
        long now = Instant.now().getEpochSecond();
        UUID subject = UUID.nameUUIDFromBytes(user.getBytes(UTF_8));
        String claims = String.format(Locale.ROOT, """
            {"exp":%3$d,"iat":%2$d,"auth_time":%2$d,"jti":"%4$s","iss":"%5$s","aud":["doorbuster","account"],\
            "sub":"%6$s","typ":"Bearer","azp":"storefront","sid":"%4$s","acr":"1",\
            "allowed-origins":["https://shop.example"],\
            "realm_access":{"roles":["default-roles-shop","offline_access","uma_authorization"]},\
            "resource_access":{"account":{"roles":["manage-account","manage-account-links","view-profile"]}},\
            "scope":"openid profile email","email_verified":true,"name":"Ada Lovelace","preferred_username":"%1$s",\
            "given_name":"Ada","family_name":"Lovelace","email":"%1$s@mail.example"}""", user, now, now + 3600, UUID.randomUUID(), ISSUER, subject);
        JWSObject token = new JWSObject(header, new Payload(claims));
        try {
            token.sign(signer);
        } catch (JOSEException e) {
            throw new Failure("cannot sign a token: " + e.getMessage(), e);
        }
        return token.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
