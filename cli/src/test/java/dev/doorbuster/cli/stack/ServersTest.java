package dev.doorbuster.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Redis and MySQL, in a folder whose path has spaces and is too long for a Unix socket. */
class ServersTest {
    private Path folder;
    private Stack stack;

    @BeforeEach
    void chooseFolder(@TempDir Path temp) {
        folder = temp.resolve("my data " + "x".repeat(110));
        stack = Stack.in(folder, Map.of(), System.err);
    }

    @AfterEach
    void stop() {
        stack.down();
    }

    @Test
    @Tag("slow")
    void serversAreDurableLockedAndKeepTheirDataAndPorts() throws Exception {
        Map<String, String> servers = stack.startServers();
        assertThat(redis(servers, "CONFIG GET appendonly", "CONFIG GET appendfsync", "CONFIG GET maxmemory-policy"))
                .contains("yes", "always", "noeviction");
        assertThat(sql(servers, "SELECT CONCAT(@@innodb_flush_log_at_trx_commit, ' ', @@innodb_doublewrite)"))
                .isIn("1 ON", "1 1");
        assertThatThrownBy(() -> DriverManager.getConnection(servers.get("DOORBUSTER_MYSQL_URL"), "doorbuster", ""))
                .hasMessageContaining("Access denied");
        // For an account that does not exist, MySQL picks its refusal at random.
        assertThatThrownBy(() -> DriverManager.getConnection(servers.get("DOORBUSTER_MYSQL_URL"), "root", ""))
                .isInstanceOf(java.sql.SQLException.class);
        for (String secretFile : List.of("secrets.json", "state.json", "redis.conf", "mysql-init.sql")) {
            assertThat(Files.getPosixFilePermissions(folder.resolve(secretFile)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        redis(servers, "SET greeting hello");
        sql(servers, "CREATE TABLE kept AS SELECT 42 AS answer");
        List<Child> before = stack.status().processes();

        stack.down();
        assertThat(before).hasSize(2).noneMatch(child -> Pid.of(child.pid()).alive());
        assertThat(stack.status().running()).isFalse();

        assertThat(stack.startServers()).isEqualTo(servers);
        assertThat(redis(servers, "GET greeting")).contains("hello");
        assertThat(sql(servers, "SELECT answer FROM kept")).isEqualTo("42");
    }

    @Test
    @Tag("slow")
    void concurrentStartsShareOneStackAndALaterOneRestartsOnlyTheDead() {
        var other = CompletableFuture.supplyAsync(
                () -> Stack.in(folder, Map.of(), System.err).startServers());
        Map<String, String> servers = stack.startServers();
        assertThat(other.join()).isEqualTo(servers);
        Child redis = stack.status().processes().get(0);
        Child mysql = stack.status().processes().get(1);

        Pid.of(redis.pid()).kill();
        await().until(() -> !stack.status().running());
        // Being handed its own servers' addresses must not make the stack take them for someone else's.
        Stack.in(folder, servers, System.err).startServers();

        List<Child> after = stack.status().processes();
        assertThat(stack.status().running()).isTrue();
        assertThat(after.get(0).pid()).isNotEqualTo(redis.pid());
        assertThat(after.get(0).port()).isEqualTo(redis.port());
        assertThat(after.get(1)).isEqualTo(mysql);
    }

    @Test
    @Tag("slow")
    void aServerThatDiesAtStartIsNamedWithItsLogAndNothingStaysRunning() throws IOException {
        stack.startServers();
        stack.down();
        Files.writeString(folder.resolve("redis/appendonlydir/appendonly.aof.manifest"), "damaged\n");

        assertThatThrownBy(stack::startServers)
                .hasMessage("redis died while starting; see " + folder.resolve("logs/redis.log"));
        assertThat(stack.status().processes()).hasSize(2).noneMatch(Child::running);
    }

    @Test
    void aFailoverLosesWhatTheReplicaMissedAndLeavesAnOrdinaryStack() throws IOException {
        leaveOutMysql();
        Map<String, String> servers = stack.startServers();
        Sabotage sabotage = stack.sabotage();
        sabotage.replicateRedis();
        assertThat(redis(servers, "SET early arrived", "WAIT 1 20000")).contains(":1");
        sabotage.delayReplica();
        redis(servers, "SET late forgotten");

        sabotage.kill("redis");
        sabotage.promoteReplica();

        assertThat(redis(servers, "MGET early late", "SET after kept"))
                .contains("arrived")
                .doesNotContain("forgotten");
        assertThat(stack.status().processes()).hasSize(1).allMatch(Child::running);
        stack.down();
        assertThat(stack.startServers()).isEqualTo(servers);
        assertThat(redis(servers, "MGET early late after"))
                .contains("arrived", "kept")
                .doesNotContain("forgotten");
    }

    @Test
    void aWipeReachesOnlyTheProcessThatTheStackStarted() throws IOException {
        leaveOutMysql();
        Map<String, String> servers = stack.startServers();
        redis(servers, "SET greeting hello");
        DataFolder data = new DataFolder(folder);
        List<State.Started> started = data.state().started();
        // As if another Redis, with the same password even, had taken the port of the recorded one.
        var recorded = new State.Started(
                started.get(0).slot(), Pid.of(ProcessHandle.current().pid()), "", "");

        assertThatThrownBy(() -> new RedisConsole(recorded, data.secrets()).run("FLUSHALL"))
                .hasMessageContaining("is not that of the stack's Redis");
        assertThat(redis(servers, "GET greeting")).contains("hello");

        stack.sabotage().wipeRedis();
        assertThat(redis(servers, "DBSIZE")).contains(":0");
    }

    @Test
    void aServerThatTheUserNamesIsNotTheStacksToBreak() {
        Stack borrowing = Stack.in(folder, Map.of("DOORBUSTER_REDIS_URL", "redis://redis.invalid"), System.err);

        assertThat(borrowing.owns("redis")).isFalse();
        assertThat(borrowing.owns("mysql")).isTrue();
        assertThatThrownBy(borrowing.sabotage()::wipeRedis).hasMessageContaining("runs no redis of its own");
    }

    /** Creating a database takes seconds. A stack that is told of another MySQL starts none, and does not connect to it. */
    private void leaveOutMysql() {
        stack = Stack.in(folder, Map.of("DOORBUSTER_MYSQL_URL", "jdbc:mysql://mysql.invalid/shop"), System.err);
    }

    private static String sql(Map<String, String> servers, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        servers.get("DOORBUSTER_MYSQL_URL"),
                        servers.get("DOORBUSTER_MYSQL_USER"),
                        servers.get("DOORBUSTER_MYSQL_PASSWORD"));
                Statement statement = connection.createStatement()) {
            if (!statement.execute(query)) {
                return "";
            }
            ResultSet rows = statement.getResultSet();
            rows.next();
            return rows.getString(1);
        }
    }

    private static List<String> redis(Map<String, String> servers, String... commands) throws IOException {
        URI url = URI.create(servers.get("DOORBUSTER_REDIS_URL"));
        String session =
                "AUTH %s\r\n%s\r\nQUIT\r\n".formatted(url.getUserInfo().substring(1), String.join("\r\n", commands));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), url.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(session.getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
    }
}
