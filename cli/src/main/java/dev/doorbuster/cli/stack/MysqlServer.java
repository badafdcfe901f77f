package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** MySQL or MariaDB with every commit on disk before it is answered, and one account, which has a password. */
final class MysqlServer {
    private static final String NAME = "doorbuster";

    private static final List<String> OPTIONS = List.of(
            "--bind-address=" + Ports.HOST,
            // No Unix socket: its path may have 107 bytes, fewer than a data folder's.
            "--socket=",
            "--pid-file=mysql.pid",
            "--skip-name-resolve",
            "--innodb-flush-log-at-trx-commit=1",
            "--innodb-doublewrite=ON",
            // The binary log serves replicas, and would cost a second flush for each commit.
            "--skip-log-bin",
            "--performance-schema=OFF",
            "--innodb-buffer-pool-size=256M",
            // With the defaults, MySQL writes the same index pages again and again during a rush.
            // These settings leave commits as durable as before.
            "--loose-innodb-redo-log-capacity=384M",
            "--innodb-io-capacity=200",
            "--innodb-max-dirty-pages-pct-lwm=0",
            "--max-connections=500",
            "--character-set-server=utf8mb4");

    private MysqlServer() {}

    static Map<String, String> variables(Slot slot, Secrets secrets) {
        // Without TLS, the first login after each start needs the server's public key.
        String url = "jdbc:mysql://%s:%s/%s?sslMode=DISABLED&allowPublicKeyRetrieval=true"
                .formatted(Ports.HOST, slot.port(), NAME);
        return Map.of(
                Role.MYSQL.urlVariable(),
                url,
                "DOORBUSTER_MYSQL_USER",
                NAME,
                "DOORBUSTER_MYSQL_PASSWORD",
                secrets.mysqlPassword());
    }

    static ProcessBuilder command(ServerBinary server, Slot slot, DataFolder data)
            throws IOException, InterruptedException {
        Path files = data.root().resolve("mysql");
        if (Files.notExists(files)) {
            initialize(server, data, files);
        }
        // Runs at each start, before any client is let in. The pattern leaves room for scratch databases.
        Path accounts = data.write(
                "mysql-init.sql", """
                ALTER USER IF EXISTS 'root'@'localhost' ACCOUNT LOCK;
                CREATE DATABASE IF NOT EXISTS %1$s;
                CREATE USER IF NOT EXISTS '%1$s'@'%2$s' IDENTIFIED BY '%3$s';
                ALTER USER '%1$s'@'%2$s' IDENTIFIED BY '%3$s';
                GRANT ALL ON `%1$s%%`.* TO '%1$s'@'%2$s';
                """.formatted(NAME, Ports.HOST, data.secrets().mysqlPassword()));
        List<String> arguments = basics(server, files);
        arguments.addAll(OPTIONS);
        arguments.addAll(List.of("--port=" + slot.port(), "--init-file=" + accounts));
        if (server.engine().product() == Engine.Product.MYSQL) {
            arguments.add("--mysqlx=OFF");
        }
        return server.executable().command(arguments);
    }

    /** Works in a draft folder, so that an interrupted first start leaves no half-made database. */
    private static void initialize(ServerBinary server, DataFolder data, Path files)
            throws IOException, InterruptedException {
        Folders.delete(data.root().resolve("mysql.new"));
        Path draft = data.folder("mysql.new");
        ProcessBuilder command;
        if (server.engine().product() == Engine.Product.MYSQL) {
            List<String> arguments = basics(server, draft);
            arguments.add("--initialize-insecure");
            command = server.executable().command(arguments);
        } else {
            command = mariadbInstallation(server.executable(), draft);
        }
        Step.run("Creating the database", command, data.freshLog("mysql-init"));
        Files.deleteIfExists(draft.resolve("base"));
        Files.move(draft, files);
    }

    private static ProcessBuilder mariadbInstallation(Executable mariadb, Path draft) throws IOException {
        // The script splits paths at spaces, so it is given relative ones that have none.
        Files.createSymbolicLink(draft.resolve("base"), mariadb.prefix());
        return new Executable(mariadb.prefix().resolve("bin/mariadb-install-db"), mariadb.environment())
                .command(List.of("--no-defaults", "--basedir=./base", "--datadir=./", "--skip-test-db", "--force"))
                .directory(draft.toFile());
    }

    private static List<String> basics(ServerBinary server, Path files) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("--no-defaults", "--basedir=" + server.executable().prefix(), "--datadir=" + files));
        if ("root".equals(System.getProperty("user.name"))) {
            arguments.add("--user=root");
        }
        return arguments;
    }
}
