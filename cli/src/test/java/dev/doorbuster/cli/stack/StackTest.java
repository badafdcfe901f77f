package dev.doorbuster.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import dev.doorbuster.cli.host.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackTest {
    private static final OptionalInt AS_BEFORE = OptionalInt.empty();

    @TempDir
    Path temp;

    @Test
    void lookingAtAFolderThatDoesNotExistCreatesNothing() {
        Stack stack = Stack.in(temp.resolve("typo"), Map.of(), System.err);

        stack.down();
        assertThat(stack.status()).isEqualTo(new Status(null, List.of()));
        assertThatThrownBy(() -> stack.token("ann", false)).hasMessageContaining("holds no stack");
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aBusyPortIsRefusedBeforeAnythingStarts() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> stack(Map.of()).up(OptionalInt.of(busy.getLocalPort()), AS_BEFORE))
                    .isInstanceOf(Failure.class)
                    .hasMessageContainingAll("port " + busy.getLocalPort(), "--port");
        }
        assertThat(stack(Map.of()).status().processes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"-1, 1, --port", "65536, 1, --port", "0, 0, --replicas", "0, 9, --replicas"})
    void anOptionOutOfRangeIsNamed(int port, int replicas, String option) {
        assertThatThrownBy(() -> stack(Map.of()).up(OptionalInt.of(port), OptionalInt.of(replicas)))
                .hasMessageStartingWith(option + " must be from");
    }

    @Test
    void aShortSecretIsRefusedBeforeAnythingStarts() {
        assertThatThrownBy(() -> stack(Map.of("DOORBUSTER_JWT_SECRET", "short")).up(OptionalInt.of(0), AS_BEFORE))
                .hasMessage("DOORBUSTER_JWT_SECRET needs 32 bytes or more, but has 5");
        assertThat(temp).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"format\": 2} | not in format 1", "{\"format\": 1} | damaged", "{\"form | damaged"})
    void aStateFileThatCannotBeTrustedIsNamed(String content, String complaint) throws IOException {
        Files.writeString(temp.resolve("state.json"), content);

        assertThatThrownBy(stack(Map.of())::status)
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("state.json", complaint);
    }

    @Test
    void tokensAreSignedWithTheSecretThatServicesGet() throws Exception {
        Stack stack = stack(Map.of());
        String secret = stack.serviceEnvironment().get("DOORBUSTER_JWT_SECRET");

        SignedJWT admin = SignedJWT.parse(stack.token("Zoë 🛒", true));

        assertThat(admin.verify(new MACVerifier(secret))).isTrue();
        assertThat(admin.getJWTClaimsSet().getSubject()).isEqualTo("Zoë 🛒");
        assertThat(admin.getJWTClaimsSet().getStringListClaim("roles")).containsExactly("admin");
        assertThat(admin.getJWTClaimsSet().getExpirationTime()).isInTheFuture();
        assertThat(SignedJWT.parse(stack.token("bob", false)).getJWTClaimsSet().getClaim("roles"))
                .isNull();
        assertThatThrownBy(() -> stack.token("x".repeat(129), false)).hasMessageContaining("1 to 128");
        assertThatThrownBy(() -> stack.token("", false)).hasMessageContaining("1 to 128");
    }

    private Stack stack(Map<String, String> environment) {
        return Stack.in(temp, environment, System.err);
    }
}
