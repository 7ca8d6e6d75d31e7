// java -cp weka.jar TimeJ48.java TABLE.csv SECONDS: prints a JSON line for J48 with its defaults.

import java.io.File;
import java.lang.management.ManagementFactory;
import weka.classifiers.Evaluation;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Version;
import weka.core.converters.CSVLoader;

public class TimeJ48 {
  /** Fits made before the others, while the virtual machine compiles Weka. */
  static final int WARM_UP_FITS = 4;

  /** Of this thread alone, so the compiler's and the collector's threads do not count. */
  static double cpuSeconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() * 1e-9;
  }

  public static void main(String[] arguments) throws Exception {
    CSVLoader loader = new CSVLoader();
    loader.setSource(new File(arguments[0]));
    Instances data = loader.getDataSet();
    data.setClassIndex(data.numAttributes() - 1);

    J48 tree = new J48();
    for (int i = 0; i < WARM_UP_FITS; ++i) tree.buildClassifier(data);
    double best = Double.POSITIVE_INFINITY;
    for (double spent = 0; spent < Double.parseDouble(arguments[1]); ) {
      double start = cpuSeconds();
      tree.buildClassifier(data);
      double seconds = cpuSeconds() - start;
      best = Math.min(best, seconds);
      spent += seconds;
    }

    Evaluation evaluation = new Evaluation(data);
    evaluation.evaluateModel(tree, data);
    System.out.println("{\"seconds\": " + best + ", \"leaves\": " + tree.measureNumLeaves()
        + ", \"error\": " + evaluation.errorRate() + ", \"version\": \"" + Version.VERSION + "\"}");
  }
}
