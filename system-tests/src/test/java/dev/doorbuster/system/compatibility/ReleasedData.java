package dev.doorbuster.system.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.Project;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A small shop as the last release stored it, from the files that {@code write-data} made. Every time in them is moved
 * forward by the files' age. Otherwise the sales would have ended, and the orders expired, before a test saw them.
 */
final class ReleasedData {
    private static final Path FOLDER = Project.ROOT.resolve("system-tests/src/test/resources/release");
    private static final Pattern EPOCH_MILLIS = Pattern.compile("\\b[12]\\d{12}\\b");
    private static final Pattern ISO_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

    private final JsonNode about = JsonMapper.shared().readTree(FOLDER.resolve("about.json"));
    private final Duration age = Duration.ofSeconds(Instant.now().getEpochSecond()
            - Instant.parse(about.required("writtenAt").asString()).getEpochSecond());

    /** What the release answered when this user asked for this path. */
    record Recorded(String user, String path, JsonNode answer) {}

    List<Recorded> answers() throws IOException {
        return read("answers.jsonl")
                .lines()
                .map(line -> JsonMapper.shared().readValue(line, Recorded.class))
                .toList();
    }

    void copyDataFolderTo(Path folder) throws IOException {
        for (String name : List.of("state.json", "secrets.json")) {
            Files.copy(FOLDER.resolve(name), folder.resolve(name));
        }
    }

    String secret(String name) {
        return JsonMapper.shared()
                .readTree(FOLDER.resolve("secrets.json"))
                .required(name)
                .asString();
    }

    void loadIntoMysql(String url) throws IOException, SQLException {
        try (Connection connection = Mysql.dataSource(url).getConnection();
                Statement statement = connection.createStatement()) {
            boolean mariaDb =
                    connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
            String dump =
                    read("mysql.sql").replace("EXACT_COLLATION", mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
            for (String sql : Pattern.compile(";\n").splitAsStream(dump).toList()) {
                statement.execute(sql);
            }
        }
    }

    void loadIntoRedis(String url) throws IOException {
        try (RedisClient client = RedisClient.create(url);
                var connection = client.connect()) {
            for (String command : read("redis.jsonl").lines().toList()) {
                connection
                        .sync()
                        .eval(
                                "redis.call(unpack(cjson.decode(ARGV[1])))",
                                ScriptOutputType.VALUE,
                                new String[0],
                                command);
            }
            // This key says when the tables were created.
            // Ours are newer, which would look like a restore from a backup.
            connection.sync().del("doorbuster:ledger");
        }
    }

    /** The guest's token with a later expiry, signed again with the key that the release used. */
    String guestToken() throws ParseException, JOSEException {
        SignedJWT released = SignedJWT.parse(about.required("guestToken").asString());
        byte[] key = new MACSigner(secret("jwt"))
                .sign(released.getHeader(), "guest key".getBytes(UTF_8))
                .decode();
        assertThat(released.verify(new MACVerifier(key)))
                .as("the release signed with this key")
                .isTrue();
        JWTClaimsSet claims = released.getJWTClaimsSet();
        long expiry = claims.getExpirationTime().toInstant().plus(age).getEpochSecond();
        SignedJWT renewed = new SignedJWT(
                released.getHeader(),
                new JWTClaimsSet.Builder(claims).claim("exp", expiry).build());
        renewed.sign(new MACSigner(key));
        return renewed.serialize();
    }

    private String read(String name) throws IOException {
        String text = Files.readString(FOLDER.resolve(name));
        text = EPOCH_MILLIS
                .matcher(text)
                .replaceAll(time -> String.valueOf(Long.parseLong(time.group()) + age.toMillis()));
        return ISO_TIME.matcher(text)
                .replaceAll(time -> Instant.parse(time.group()).plus(age).toString());
    }
}
