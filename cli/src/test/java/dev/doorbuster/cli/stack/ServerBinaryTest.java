package dev.doorbuster.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.cli.host.Installer;
import dev.doorbuster.cli.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerBinaryTest {
    private static final String MYSQL = "/usr/sbin/mysqld  Ver 8.4.2 for Linux on x86_64 (conda-forge)";
    private static final String MARIADB = "mysqld  Ver 10.11.19-MariaDB-0+deb12u1 for debian-linux-gnu on x86_64";

    @TempDir
    Path temp;

    @Test
    void dataIsOpenedOnlyByTheKindOfServerThatMadeIt() throws Exception {
        Path mysql = server("mysql", MYSQL);
        Path mariadb = server("mariadb", MARIADB);
        DataFolder data = new DataFolder(Files.createDirectory(temp.resolve("data")));
        choose(data, mariadb);
        data.folder("mysql");

        assertThat(choose(data, mysql, mariadb).executable().file()).hasParent(mariadb);
        assertThatThrownBy(() -> choose(data, mysql))
                .hasMessageContaining("was made by MariaDB 10.11, which is not here");
    }

    @Test
    void withOnlyAnOutdatedServerTheUserIsToldWhatToInstall() throws Exception {
        Path old = server("old", "mysqld  Ver 5.7.44 for Linux on x86_64");

        assertThatThrownBy(() -> choose(new DataFolder(temp), old))
                .hasMessageContainingAll("install MySQL 8", "DOORBUSTER_MYSQL_URL");
    }

    @ParameterizedTest
    @CsvSource({
        "Redis server v=8.6.2 sha=00000000:0, Redis 7.0, true",
        "Redis server v=7.0.15 sha=00000000:0, Redis 8.6, false",
        MYSQL + ", MySQL 8.4, true",
        MYSQL + ", MySQL 8.0, false"
    })
    void onlyRedisTakesOverTheDataOfAnOlderRelease(String version, String maker, boolean opens) {
        assertThat(Engine.parse(version)
                        .orElseThrow()
                        .opensDataOf(Engine.parse(maker).orElseThrow()))
                .isEqualTo(opens);
    }

    private ServerBinary choose(DataFolder data, Path... searchPath) throws Exception {
        return ServerBinary.choose(
                Role.MYSQL, Program.MYSQL, data, new Installer(temp.resolve("cache"), List.of(searchPath), System.err));
    }

    private Path server(String folder, String version) throws IOException {
        Path bin = Files.createDirectory(temp.resolve(folder));
        Path file = Files.writeString(bin.resolve("mysqld"), "#!/bin/sh\necho '" + version + "'\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
        return bin;
    }
}
