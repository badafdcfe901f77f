package dev.doorbuster.cli.stack;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which server, of which release series: what decides whether it can open a folder of data. */
record Engine(Product product, int major, int minor) {
    private static final Pattern RELEASE = Pattern.compile("(?:Ver |v=|^\\w+ )(\\d{1,4})\\.(\\d{1,4})");

    enum Product {
        REDIS("Redis", 7, 0),
        MARIADB("MariaDB", 10, 6),
        MYSQL("MySQL", 8, 0);

        private final String title;
        private final int oldestMajor;
        private final int oldestMinor;

        Product(String title, int oldestMajor, int oldestMinor) {
            this.title = title;
            this.oldestMajor = oldestMajor;
            this.oldestMinor = oldestMinor;
        }
    }

    /** Reads a server's answer to {@code --version}, or what {@link #toString} wrote. */
    static Optional<Engine> parse(String text) {
        Matcher release = RELEASE.matcher(text);
        if (!release.find()) {
            return Optional.empty();
        }
        Product product =
                text.startsWith("Redis") ? Product.REDIS : text.contains("MariaDB") ? Product.MARIADB : Product.MYSQL;
        return Optional.of(new Engine(product, Integer.parseInt(release.group(1)), Integer.parseInt(release.group(2))));
    }

    boolean supported() {
        return atLeast(product.oldestMajor, product.oldestMinor);
    }

    /** Redis reads older files as they are. A database would convert them for good, which is the user's decision. */
    boolean opensDataOf(Engine maker) {
        boolean bothRedis = product == Product.REDIS && maker.product == Product.REDIS;
        return bothRedis ? atLeast(maker.major, maker.minor) : equals(maker);
    }

    private boolean atLeast(int otherMajor, int otherMinor) {
        return major > otherMajor || (major == otherMajor && minor >= otherMinor);
    }

    @Override
    public String toString() {
        return product.title + " " + major + "." + minor;
    }
}
