// java -cp weka.jar ScoreJ48.java TABLE.csv FOLDS: prints a JSON line of means over the outer
// folds, for J48 with its defaults.

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import weka.classifiers.Evaluation;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Version;
import weka.core.converters.CSVLoader;

public class ScoreJ48 {
  public static void main(String[] arguments) throws Exception {
    CSVLoader loader = new CSVLoader();
    loader.setSource(new File(arguments[0]));
    Instances data = loader.getDataSet();
    data.setClassIndex(data.numAttributes() - 1);

    double accuracy = 0, leaves = 0, fits = 0;
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    for (String line : Files.readAllLines(Path.of(arguments[1]))) {
      int[] folds = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
      for (int fold : Arrays.stream(folds).distinct().toArray()) {
        Instances train = new Instances(data, 0), test = new Instances(data, 0);
        for (int row = 0; row < folds.length; ++row) {
          (folds[row] == fold ? test : train).add(data.instance(row));
        }
        J48 tree = new J48();
        tree.buildClassifier(train);
        Evaluation evaluation = new Evaluation(train);
        evaluation.evaluateModel(tree, test);
        accuracy += 1 - evaluation.errorRate();
        leaves += tree.measureNumLeaves();
        ++fits;
      }
    }
    double seconds = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) * 1e-9;
    System.out.println("{\"accuracy\": " + accuracy / fits + ", \"leaves\": " + leaves / fits
        + ", \"seconds\": " + seconds / fits + ", \"version\": \"" + Version.VERSION + "\"}");
  }
}
