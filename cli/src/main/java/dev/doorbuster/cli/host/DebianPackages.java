package dev.doorbuster.cli.host;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Unpacks Debian packages into a folder instead of installing them: no root is needed and no daemon starts. */
final class DebianPackages {
    private DebianPackages() {}

    static void unpack(Executable apt, List<String> packages, Path root, Path log)
            throws IOException, InterruptedException {
        // Package lists of our own: the system's may be absent or stale, and only root can refresh them.
        Path work = root.resolve("apt");
        Files.createDirectories(work.resolve("lists/partial"));
        Files.createDirectories(work.resolve("archives/partial"));
        List<String> options = List.of(
                "-oDir::State::lists=" + work.resolve("lists"),
                "-oDir::Cache=" + work,
                "-oDir::Cache::archives=" + work.resolve("archives"),
                "-oDebug::NoLocking=true");

        List<String> update = new ArrayList<>(options);
        update.add("update");
        // One broken third-party source fails the update; the download tells whether that mattered.
        Step.exitCode(Step.logged(apt.command(update), log), Step.SET_UP_LIMIT);

        List<String> download = new ArrayList<>(options);
        download.addAll(List.of("install", "--download-only", "--reinstall", "--no-install-recommends", "--yes"));
        download.addAll(packages);
        Step.run("Downloading " + String.join(", ", packages), apt.command(download), log);

        try (DirectoryStream<Path> archives = Files.newDirectoryStream(work.resolve("archives"), "*.deb")) {
            for (Path archive : archives) {
                var extract = new ProcessBuilder("dpkg-deb", "--extract", archive.toString(), root.toString());
                Step.run("Unpacking " + archive.getFileName(), extract, log);
            }
        }
        Folders.delete(work);
        relocateErlang(root);
    }

    /** Unlike {@link #unpack}, this installs the package into the system, which needs root. */
    static void install(String name, Path log) throws IOException, InterruptedException {
        Step.exitCode(Step.logged(aptAsRoot("update"), log), Step.SET_UP_LIMIT);
        Step.run("Installing " + name, aptAsRoot("install", "--no-install-recommends", "--yes", name), log);
    }

    private static ProcessBuilder aptAsRoot(String... arguments) {
        List<String> line = new ArrayList<>(List.of("env"));
        if (!"root".equals(System.getProperty("user.name"))) {
            line.addAll(List.of("sudo", "--non-interactive", "env"));
        }
        line.addAll(List.of("DEBIAN_FRONTEND=noninteractive", "apt-get"));
        line.addAll(List.of(arguments));
        return new ProcessBuilder(line);
    }

    /** Debian's erl has the place where it would be installed written into it. */
    private static void relocateErlang(Path root) throws IOException {
        Path erl = root.resolve("usr/lib/erlang/bin/erl");
        if (Files.exists(erl)) {
            String here = "ROOTDIR=$(dirname \"$(dirname \"$(readlink -f \"$0\")\")\")";
            Files.writeString(erl, Files.readString(erl).replace("ROOTDIR=/usr/lib/erlang", here));
        }
    }

    /** Lets a program under {@code root} find the libraries that were unpacked with it. */
    static Map<String, String> environment(Path root) throws IOException {
        List<String> libraries = new ArrayList<>();
        for (Path lib : List.of(root.resolve("usr/lib"), root.resolve("lib"))) {
            if (Files.isDirectory(lib)) {
                try (DirectoryStream<Path> architectures = Files.newDirectoryStream(lib, "*-linux-*")) {
                    architectures.forEach(folder -> libraries.add(folder.toString()));
                }
            }
        }
        return libraries.isEmpty() ? Map.of() : Map.of("LD_LIBRARY_PATH", String.join(":", libraries));
    }
}
