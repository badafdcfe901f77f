/** Judges a sale by comparing what buyers were told with what is stored, using no logic of the services. */
@NullMarked
package dev.doorbuster.cli.rehearsal.audit;

import org.jspecify.annotations.NullMarked;
