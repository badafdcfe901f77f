package dev.doorbuster.common.identity;

import com.nimbusds.jose.JWSHeader;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the parsed headers of recent valid tokens. All tokens of one key have the same header, so there are few. */
final class KnownHeaders {
    private static final int MAX_HEADERS = 16;

    private record Known(String text, JWSHeader parsed) {}

    private volatile List<Known> latest = List.of();

    JWSHeader of(Token token) {
        for (Known known : latest) {
            if (token.hasHeader(known.text())) {
                return known.parsed();
            }
        }
        return token.parseHeader();
    }

    /** Call this only for a valid token, so that invented headers push nothing out. A race merely loses one header. */
    void remember(Token token, JWSHeader header) {
        List<Known> before = latest;
        for (Known known : before) {
            if (token.hasHeader(known.text())) {
                return;
            }
        }
        latest = Stream.concat(Stream.of(new Known(token.encodedHeader(), header)), before.stream())
                .limit(MAX_HEADERS)
                .toList();
    }
}
